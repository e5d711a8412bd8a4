# A consumer's own transformer runs in place of a rewrite. Only a route that can have a consumer is told.
flavors: [traditional_compatible]
options: {rewriteURIs: true}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: guarded
  annotations: {konghq.com/rewrite: /v2, konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: guarded.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: open
  annotations: {konghq.com/rewrite: /v2}
spec:
  ingressClassName: kong
  rules:
    - host: open.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: own}
plugin: request-transformer
config: {add: {headers: ['consumer:1']}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: own}
username: alice
