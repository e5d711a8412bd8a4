apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: api-key}
plugin: key-auth
config:
  hide_credentials: true # The backend does not get the key.
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: partner
  annotations:
    kubernetes.io/ingress.class: kong
username: partner
credentials: [partner-key]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: api
  annotations:
    konghq.com/plugins: api-key
spec:
  ingressClassName: kong
  rules:
    - host: api.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
