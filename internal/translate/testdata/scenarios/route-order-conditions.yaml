# A method or header decides only between equal paths. The traditional router needs a copy of the longer path for that.
flavors: [traditional, traditional_compatible, expressions]
requests:
  - {url: "http://shop.example.com/admin", headers: {x-canary: "yes"}, want: {status: 401}}
  - {url: "http://shop.example.com/admin/users", method: POST, headers: {x-canary: "yes"}, want: {status: 401}}
  - {url: "http://shop.example.com/", headers: {x-canary: "yes"}, want: {backend: b}}
  - {url: "http://shop.example.com/", method: POST, headers: {x-canary: "yes"}, want: {backend: c}}
  - {url: "http://shop.example.com/", want: {backend: a}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: kong}, spec: {controllerName: konghq.com/kic-gateway-controller}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}
---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: auth}, plugin: key-auth}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: site
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {value: /}}]
      backendRefs: [{name: a, port: 80}]
    - matches: [{headers: [{name: x-canary, value: "yes"}]}]
      backendRefs: [{name: b, port: 80}]
    - matches: [{method: POST}]
      backendRefs: [{name: c, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: admin
  annotations: {konghq.com/plugins: auth}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {value: /admin}}]
      backendRefs: [{name: a, port: 80}]
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: a, labels: {kubernetes.io/service-name: a}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
{apiVersion: v1, kind: Service, metadata: {name: b}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: b, labels: {kubernetes.io/service-name: b}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.2]}]
---
{apiVersion: v1, kind: Service, metadata: {name: c}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: c, labels: {kubernetes.io/service-name: c}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
