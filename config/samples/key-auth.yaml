# /private answers 401 unless the request has the header "apikey: sample-key".
# Delete the KongPlugin and it answers 503: it is never served unguarded.
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: require-key
plugin: key-auth
config:
  hide_credentials: true
---
apiVersion: v1
kind: Secret
metadata:
  name: alice-key
  labels:
    konghq.com/credential: key-auth
stringData:
  key: sample-key
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations:
    kubernetes.io/ingress.class: kong
username: alice
credentials: [alice-key]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: echo-private
  annotations:
    konghq.com/plugins: require-key
spec:
  ingressClassName: kong
  rules:
    - host: echo.example.com
      http:
        paths:
          - path: /private
            pathType: Prefix
            backend:
              service:
                name: echo
                port:
                  name: http
