# Each fault in a plugin's config is named without a word of the Secret.
kong: {plugins: [cors, jwt, key-auth, oauth2, request-termination]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    konghq.com/plugins: bad-yaml,no-key,unquoted,not-enabled,ordered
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
  name: bad-yaml
plugin: key-auth
configFrom: {secretKeyRef: {name: values, key: yaml}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: no-key
plugin: jwt
configFrom: {secretKeyRef: {name: values, key: typo}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: unquoted
plugin: oauth2
configPatches: [{path: /provision_key, valueFrom: {secretKeyRef: {name: values, key: text}}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: not-enabled
plugin: my-plugin
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: ordered
plugin: cors
ordering: {before: {access: [jwt]}}
---
apiVersion: v1
kind: Secret
metadata:
  name: values
stringData:
  yaml: "a: 1\nb: [hunter2\n"
  text: hunter2
