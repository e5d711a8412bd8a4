# Weights are divided among endpoints, and an invalid backend's share goes to the others.
flavors: [expressions]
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
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}, {addresses: [192.0.2.2]}, {addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Service
metadata: {name: canary, annotations: {konghq.com/plugins: guard}}
spec:
  ports: [{port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: canary, labels: {kubernetes.io/service-name: canary}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.4]}]
---
apiVersion: v1
kind: Service
metadata: {name: idle}
spec:
  ports: [{port: 80}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: idle, labels: {kubernetes.io/service-name: idle}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.5]}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: guard}
plugin: key-auth
---
apiVersion: v1
kind: Service
metadata: {name: h2c}
spec:
  ports: [{port: 80, appProtocol: kubernetes.io/h2c}]
---
apiVersion: v1
kind: Service
metadata: {name: secure, annotations: {konghq.com/protocol: https}}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: weights}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs:
        - {name: web, port: 80, weight: 90}
        - {name: canary, port: 80, weight: 10}
        - {name: idle, port: 80, weight: 0}
        - {name: absent, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: timeouts}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: h2c, port: 80}]
      timeouts: {request: 2s, backendRequest: 500ms}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: wrong-kind}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{group: example.com, kind: Bucket, name: web}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: mixed-tls}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: web, port: 80}, {name: secure, port: 80}]
