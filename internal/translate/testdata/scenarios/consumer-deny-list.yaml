# With a deny list in use, a consumer that may have lost a group is withheld. One whose broken
# credential is no group stays.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    konghq.com/plugins: deny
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
  name: deny
plugin: acl
config: {deny: [banned]}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: withheld
  annotations:
    kubernetes.io/ingress.class: kong
username: withheld
credentials: [key, absent]
---
apiVersion: v1
kind: Secret
metadata:
  name: key
  labels: {konghq.com/credential: key-auth}
stringData:
  key: k1
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: stays
  annotations:
    kubernetes.io/ingress.class: kong
username: stays
credentials: [empty-key]
---
apiVersion: v1
kind: Secret
metadata:
  name: empty-key
  labels: {konghq.com/credential: key-auth}
stringData:
  key: ""
