# A plugin that is paired with a consumer does not pass to everyone when that consumer is withheld or
# left out. Here that would hand out the admin's header, and close the route for having two limits.
flavors: [traditional_compatible]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    konghq.com/plugins: admin-header,basic-limit,gold-limit
spec:
  ingressClassName: kong
  rules:
    - host: web.example.com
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
  name: admin-header
plugin: request-transformer
config: {add: {headers: ["x-role:admin"]}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: basic-limit
plugin: rate-limiting
config: {minute: 1}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: gold-limit
plugin: rate-limiting
config: {minute: 100}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: admin
  annotations:
    kubernetes.io/ingress.class: kong
    konghq.com/plugins: admin-header,absent
username: admin
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: duplicate
  annotations:
    kubernetes.io/ingress.class: kong
    konghq.com/plugins: gold-limit
username: admin
