# On a shared Gateway the certificates are the Gateway's and the hosts are the tenants'. Its namespace needs no
# privilege for that, nor to answer an ACME challenge for a listener. A rival gets no host by a route, a set or a Gateway.
flavors: [traditional_compatible, expressions]
options: {hostOwnership: true}
kong: {listeners: [{port: 80}, {port: 443, tls: true}, {port: 9443, tls: true, stream: true}]}
requests:
  - {url: "https://shop.example.com/admin", want: {backend: shop/web, certificate: "*.example.com"}}
  - {url: "https://blog.example.com/admin", want: {backend: shop/web, certificate: "*.example.com"}}
  - {url: "http://blog.example.com/admin", want: {backend: shop/web}}
  - {url: "https://rival.example.com/admin", want: {backend: rival/web, certificate: "*.example.com"}}
  - {url: "http://shop.example.com/.well-known/acme-challenge/token", want: {backend: infra/web}}
  - {url: "http://unclaimed.example.org/", want: {status: 404}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: infra, name: edge, creationTimestamp: "2025-01-01T00:00:00Z"}
spec:
  gatewayClassName: kong
  allowedListeners: {namespaces: {from: All}}
  listeners:
    - {name: http, protocol: HTTP, port: 80, allowedRoutes: &all {namespaces: {from: All}}}
    - {name: all, protocol: HTTPS, port: 443, hostname: "*.example.com", tls: &tls {certificateRefs: [{name: tls}]}, allowedRoutes: *all}
    - {name: shop, protocol: HTTPS, port: 443, hostname: shop.example.com, tls: *tls, allowedRoutes: *all}
    - {name: admin, protocol: HTTPS, port: 443, hostname: admin.example.com, tls: *tls}
    - {name: stream, protocol: TLS, port: 9443, tls: {mode: Passthrough}, allowedRoutes: *all}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: shop, name: web, creationTimestamp: "2025-02-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [shop.example.com, blog.example.com]
  rules: [{matches: [{path: {value: /}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: infra, name: solver, creationTimestamp: "2025-03-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge, sectionName: http}]
  hostnames: [shop.example.com]
  rules: [{matches: [{path: {value: /.well-known/acme-challenge/token}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: rival, name: in-part, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [shop.example.com, rival.example.com]
  rules: [{matches: [{path: {value: /admin}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: rival, name: any-host, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge, sectionName: http}]
  rules: [{matches: [{path: {value: /}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: rival, name: whole-listener, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge, sectionName: all}]
  rules: [{matches: [{path: {value: /}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {namespace: rival, name: uninvited, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge, sectionName: http}]
  hostnames: [admin.example.com]
  rules: [{matches: [{path: {value: /}}], backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {namespace: rival, name: grpc, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [blog.example.com]
  rules: [{backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {namespace: rival, name: tls, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRefs: [{namespace: infra, name: edge}]
  hostnames: [blog.example.com]
  rules: [{backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {namespace: rival, name: narrower, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  parentRef: {namespace: infra, name: edge}
  listeners: [{name: blog, protocol: HTTP, port: 80, hostname: blog.example.com}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {namespace: rival, name: own, creationTimestamp: "2025-04-01T00:00:00Z"}
spec:
  gatewayClassName: kong
  listeners:
    - {name: blog, protocol: HTTPS, port: 443, hostname: blog.example.com, tls: {certificateRefs: [{name: tls}]}}
    - {name: any, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: tls}]}}
---
apiVersion: v1
kind: Service
metadata: {namespace: infra, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: infra, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Secret
metadata: {namespace: infra, name: tls}
stringData: {tls.crt: {{cert "*.example.com"}}, tls.key: {{key "*.example.com"}}}
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: shop, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.2]}]
---
apiVersion: v1
kind: Service
metadata: {namespace: rival, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: rival, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Secret
metadata: {namespace: rival, name: tls}
stringData: {tls.crt: {{cert "blog.example.com"}}, tls.key: {{key "blog.example.com"}}}
