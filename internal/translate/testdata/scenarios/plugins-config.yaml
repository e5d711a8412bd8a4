# Config inline, from a Secret and patched. A patch's value is parsed, so it cannot write outside its
# path.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    konghq.com/plugins: inline, from-yaml, patched, cluster, disabled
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
  name: inline
plugin: key-auth
instance_name: auth
protocols: [https]
config: {key_names: [x-key], anonymous: null}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: from-yaml
plugin: rate-limiting
configFrom: {secretKeyRef: {name: values, key: yaml}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: patched
plugin: request-transformer
config: {add: {headers: ["a:1"]}}
configPatches:
  - {path: /add/headers/-, valueFrom: {secretKeyRef: {name: values, key: header}}}
  - {path: /remove/headers/0, valueFrom: {secretKeyRef: {name: values, key: name}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: cluster
  annotations:
    kubernetes.io/ingress.class: kong
plugin: ip-restriction
configFrom: {secretKeyRef: {namespace: platform, name: ips, key: json}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: disabled
plugin: cors
disabled: true
---
apiVersion: v1
kind: Secret
metadata:
  name: values
stringData:
  yaml: "\uFEFF---\r\nminute: 5\r\npolicy: local\r\n"
  header: '"b:\"}], \"c"'
  name: "\"x-debug\"\n"
---
apiVersion: v1
kind: Secret
metadata:
  name: ips
  namespace: platform
stringData:
  json: '{"allow": ["192.0.2.0/24"]}'
