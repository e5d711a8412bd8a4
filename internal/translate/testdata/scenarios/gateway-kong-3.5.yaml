# Before Kong 3.6 an HTTP route cannot name a port, and is told so where that matters.
flavors: [expressions]
kong: {version: 3.5.0}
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
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: public, protocol: HTTP, port: 80}
    - {name: internal, protocol: HTTP, port: 8080}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: internal}
spec:
  parentRefs: [{name: edge, sectionName: internal}]
  hostnames: [a.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: both}
spec:
  parentRefs: [{name: edge}]
  hostnames: [b.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
