# A global plugin that answers by itself would serve a closed route, so it moves to the open ones.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: open
spec:
  ingressClassName: kong
  rules:
    - host: open.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: closed
  annotations:
    konghq.com/plugins: absent
spec:
  ingressClassName: kong
  rules:
    - host: closed.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: moved
  labels: {global: "true"}
  annotations:
    kubernetes.io/ingress.class: kong
plugin: redirect
config: {location: 'https://example.org/'}
