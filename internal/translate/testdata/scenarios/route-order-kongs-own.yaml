# Regexes and the annotations that act on Kong's order keep their place, also when another route is lifted.
flavors: [traditional, traditional_compatible, expressions]
requests:
  # /api/admin is lifted over the rewrite. The regex went before both, and still does.
  - {url: "http://regex.example.com/api/admin/7", want: {backend: c}}
  - {url: "http://regex.example.com/api/admin/x", want: {backend: b}}
  - {url: "http://methods.example.com/admin/users", method: POST, want: {backend: b}}
  - {url: "http://methods.example.com/admin/users", want: {status: 401}}
  # A regex does go before the ordinary routes of a less specific host.
  - {url: "http://narrow.example.com/v1", want: {backend: b}}
  # Kong has no order for two that are alike.
  - {url: "http://copy.example.com/v1", want: {backend: b}}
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
  name: rewritten
spec:
  parentRefs: [{name: edge}]
  hostnames: [regex.example.com]
  rules:
    - matches: [{path: {value: /api}}]
      filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}}]
      backendRefs: [{name: a, port: 80}]
    - matches: [{path: {value: /api/admin}}]
      backendRefs: [{name: b, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: numbers
  annotations: {konghq.com/regex-priority: "1"}
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/api/admin/\d+, backend: {service: {name: c, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: writes
  annotations: {konghq.com/methods: POST}
spec:
  ingressClassName: kong
  rules:
    - host: methods.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: methods.example.com
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: narrow
spec:
  parentRefs: [{name: edge}]
  hostnames: [narrow.example.com]
  rules:
    - matches: [{path: {type: RegularExpression, value: '/v\d'}}]
      backendRefs: [{name: b, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: anywhere
spec:
  ingressClassName: kong
  rules:
    - http:
        paths:
          - {pathType: Prefix, path: /v1, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: newer
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: copy.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/v\d, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: older
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: copy.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/v\d, backend: {service: {name: b, port: {number: 80}}}}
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
