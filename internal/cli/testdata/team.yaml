# What a team keeps in its repository: no fault, no Secret and no Gateway.
apiVersion: v1
kind: Service
metadata: {name: api, namespace: books}
spec: {ports: [{name: http, port: 80}, {name: dns, port: 53, protocol: UDP}]}
---
apiVersion: v1
kind: Service
metadata:
  name: ledger
  namespace: books
  annotations:
    konghq.com/protocol: https
    konghq.com/client-cert: ledger-client
    konghq.com/tls-verify: "true"
    konghq.com/ca-certificates-configmaps: ledger-ca
spec: {ports: [{port: 443}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: to-https, namespace: books}
spec:
  parentRefs: [{namespace: platform, name: edge, sectionName: http}]
  hostnames: [books.example.com]
  rules: [{filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: api, namespace: books, annotations: {konghq.com/plugins: "login, stamp"}}
spec:
  parentRefs: [{namespace: platform, name: edge, sectionName: https}]
  hostnames: [books.example.com]
  rules:
    - backendRefs: [{name: api, port: 80}]
      filters: [{type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-team, value: books}]}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: ledger, namespace: books}
spec:
  parentRefs: [{namespace: platform, name: edge}]
  hostnames: [ledger.example.com]
  rules: [{backendRefs: [{name: ledger, port: 443}]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: legacy, namespace: books}
spec:
  ingressClassName: kong
  tls: [{hosts: [books.example.org], secretName: legacy-tls}]
  rules:
    - host: books.example.org
      http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: api, port: {number: 80}}}}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: login, namespace: books}
plugin: key-auth
configFrom: {secretKeyRef: {name: login, key: config}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: stamp, namespace: books}
plugin: request-transformer
configPatches: [{path: /add/headers, valueFrom: {secretKeyRef: {name: stamp, key: headers}}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: auditor, namespace: books, annotations: {kubernetes.io/ingress.class: kong}}
username: auditor
credentials: [auditor-key, auditor-spare]
