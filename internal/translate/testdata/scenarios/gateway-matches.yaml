# The specification's precedence and KIC's names. A match that Kong cannot express is left out, and status says
# so.
flavors: [expressions, traditional_compatible]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec:
  controllerName: konghq.com/kic-gateway-controller
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: a}
spec:
  parentRefs: [{name: edge}]
  hostnames: [a.example.com]
  rules:
    - name: named
      matches:
        - path: {type: Exact, value: /a.b}
      backendRefs: [{name: web, port: 80}]
    - matches:
        - path: {value: /api/}
        - path: {type: RegularExpression, value: '/v\d+'}
        - {method: POST, headers: [{name: X-Quote, value: '~*"\'}, {name: x-quote, value: second}]}
        - queryParams: [{name: q, type: RegularExpression, value: '^a+$'}]
        - queryParams: [{name: a-b, value: c}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: b-ties-with-a}
spec:
  parentRefs: [{name: edge}]
  hostnames: [a.example.com, "*.example.org"]
  rules:
    - matches: [{path: {value: /api}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: bad-regex}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {type: RegularExpression, value: '/a('}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: calls}
spec:
  parentRefs: [{name: edge}]
  hostnames: [grpc.example.com]
  rules:
    - matches:
        - method: {service: shop.Cart, method: Add}
        - method: {service: shop.Cart}
        - method: {method: Ping}
      backendRefs: [{name: web, port: 80}]
