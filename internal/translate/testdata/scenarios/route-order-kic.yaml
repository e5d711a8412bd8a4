# With --route-order=kic the routes stay as KIC writes them, and both sides are told where that is wrong.
flavors: [traditional, traditional_compatible, expressions]
options: {kicRouteOrder: true}
requests:
  - {url: "http://nested.example.com/admin", flavors: [expressions], want: {backend: a}}
  - {url: "http://rewrite.example.com/api/admin/users", flavors: [traditional, traditional_compatible], want: {backend: a}}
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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: site
spec:
  ingressClassName: kong
  rules:
    - host: nested.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: Prefix, path: /static/assets, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: nested.example.com
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: rewritten
spec:
  parentRefs: [{name: edge}]
  hostnames: [rewrite.example.com]
  rules:
    - matches: [{path: {value: /api}}]
      filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}}]
      backendRefs: [{name: a, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: admin
  annotations: {konghq.com/plugins: auth}
spec:
  parentRefs: [{name: edge}]
  hostnames: [rewrite.example.com]
  rules:
    - matches: [{path: {value: /api/admin}}]
      backendRefs: [{name: b, port: 80}]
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
