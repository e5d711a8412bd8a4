# On one host, Exact goes first and then the longest path. KIC has each host here wrong under some router.
flavors: [traditional, traditional_compatible, expressions]
requests:
  # A route with two paths does not rank by its longer one, and is split only if another must go between them.
  - {url: "http://nested.example.com/admin/users", want: {status: 401}}
  - {url: "http://nested.example.com/static/assets/a.css", want: {backend: a}}
  - {url: "http://between.example.com/", want: {backend: a}}
  - {url: "http://between.example.com/api/v2", want: {backend: b}}
  - {url: "http://between.example.com/api/v1/x", want: {backend: a}}
  # The types of the paths make no difference.
  - {url: "http://types.example.com/admin", want: {status: 401}}
  - {url: "http://types.example.com/other", want: {backend: a}}
  # Nor does a rewrite, although it takes a regex.
  - {url: "http://rewrite.example.com/api/admin/users", want: {status: 401}}
  - {url: "http://rewrite.example.com/api/users", want: {backend: a, path: /v2/users}}
  - {url: "http://exact.example.com/one", want: {backend: b}}
  - {url: "http://exact.example.com/one/", want: {backend: a}}
  - {url: "http://exact.example.com/two", want: {backend: a}}
  - {url: "http://exact.example.com/two/", want: {backend: b}}
  # Of its own paths, a route strips the longest.
  - {url: "http://strip.example.com/api/v1", want: {backend: a, path: /}}
  - {url: "http://strip.example.com/api/v1/x", want: {backend: a, path: /x}}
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
    - host: between.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: Prefix, path: /api/v1, backend: {service: {name: a, port: {number: 80}}}}
    - host: types.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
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
    - host: types.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /admin, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: api
spec:
  ingressClassName: kong
  rules:
    - host: between.example.com
      http:
        paths:
          - {pathType: Prefix, path: /api, backend: {service: {name: b, port: {number: 80}}}}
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
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: exact
spec:
  ingressClassName: kong
  rules:
    - host: exact.example.com
      http:
        paths:
          - {pathType: Prefix, path: /one, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: Exact, path: /one, backend: {service: {name: b, port: {number: 80}}}}
          - {pathType: Exact, path: /two, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: Prefix, path: /two, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: strip
  annotations: {konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  rules:
    - host: strip.example.com
      http:
        paths:
          - {pathType: Prefix, path: /api, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: Prefix, path: /api/v1, backend: {service: {name: a, port: {number: 80}}}}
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
