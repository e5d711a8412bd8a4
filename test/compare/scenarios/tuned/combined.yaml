# HTTPRoutes under --combined-services-from-different-httproutes.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: tuned, annotations: {konghq.com/gatewayclass-unmanaged: "true"}}
spec: {controllerName: example.com/tuned}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: tuned}
spec: {gatewayClassName: tuned, listeners: [{name: http, port: 80, protocol: HTTP}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: one}
spec:
  parentRefs: [{name: tuned}]
  hostnames: [one.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: two}
spec:
  parentRefs: [{name: tuned}]
  hostnames: [two.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: split}
spec:
  parentRefs: [{name: tuned}]
  hostnames: [split.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80, weight: 1}, {name: api, port: 80, weight: 3}]
