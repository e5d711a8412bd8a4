# Routes are told what a traditional router cannot keep apart: equal matches, and a redirect to https from a
# route for both schemes. An alias takes no listener's hostname away from a route.
flavors: [traditional]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec:
  controllerName: konghq.com/kic-gateway-controller
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Secret
metadata: {name: one}
stringData:
  tls.crt: {{cert "one"}}
  tls.key: {{key "one"}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: named, protocol: HTTP, port: 80, hostname: named.example.com}
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: one}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: a-older}
spec:
  parentRefs: [{name: edge}]
  hostnames: [tied.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: b-newer}
spec:
  parentRefs: [{name: edge}]
  hostnames: [tied.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: c-other-method}
spec:
  parentRefs: [{name: edge}]
  hostnames: [tied.example.com]
  rules:
    - {matches: [{method: PUT}], backendRefs: [{name: web, port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: both}
spec:
  parentRefs: [{name: edge}]
  hostnames: [mixed.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: upgrade}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [mixed.example.com]
  rules:
    - {matches: [{path: {value: /admin}}], filters: [{type: RequestRedirect, requestRedirect: {scheme: https}}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: aliased, annotations: {konghq.com/host-aliases: alias.example.com}}
spec:
  parentRefs: [{name: edge, sectionName: named}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: weightless}
spec:
  parentRefs: [{name: edge}]
  hostnames: [weightless.example.com]
  rules:
    - backendRefs: [{name: web, port: 80, weight: 0}]
