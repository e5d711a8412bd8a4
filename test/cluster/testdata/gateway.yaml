apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: kong
  # Without it, KIC waits for an operator.
  annotations: {konghq.com/gatewayclass-unmanaged: "true"}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners: [{name: http, protocol: HTTP, port: 80}]
---
# Its parent names no namespace, which KIC needs to find in the status all the same.
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{name: edge}]
  hostnames: [route.example.com]
  rules: [{backendRefs: [{name: shop, port: 80}]}]
