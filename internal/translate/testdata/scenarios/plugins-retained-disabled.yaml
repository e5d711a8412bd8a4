# An edit that enables a guard and breaks it closes its routes: the disabled version is not retained.
flavors: [traditional_compatible]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: guarded
  annotations:
    konghq.com/plugins: auth
spec:
  ingressClassName: kong
  rules:
    - host: guarded.example.com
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
kind: KongPlugin
metadata:
  name: auth
plugin: key-auth
disabled: true
--- # then
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: auth
plugin: key-auth
configFrom: {secretKeyRef: {name: auth, key: config}}
---
apiVersion: v1
kind: Secret
metadata:
  name: auth
stringData:
  config: "[not, a, mapping]"
