apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: login-token}
plugin: jwt
config:
  claims_to_verify: [exp] # Without this, Kong accepts expired tokens.
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: login
  annotations:
    kubernetes.io/ingress.class: kong
username: login
credentials: [login-jwt]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: account
  annotations:
    konghq.com/plugins: login-token
spec:
  ingressClassName: kong
  rules:
    - host: account.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
