# The most specific host goes first, whatever the kinds and the paths. What it does not match goes on to the next.
flavors: [traditional, traditional_compatible, expressions]
requests:
  - {url: "http://shop.example.com/api/x", want: {backend: a}}
  - {url: "http://shop.example.com/api/x", headers: {Host: "shop.example.com:80"}, want: {backend: a}}
  - {url: "http://x.eu.example.com/api/x", want: {backend: b}}
  - {url: "http://x.example.com/api/x", want: {backend: c}}
  - {url: "http://x.example.com/other", want: {backend: d}}
  # A route with both kinds of host ranks by the one that matches.
  - {url: "http://both.example.com/api/x", want: {backend: b}}
  - {url: "http://x.both.test/api/x", want: {backend: b}}
  # A default backend is last.
  - {url: "http://other.test/other", want: {backend: d}}
  - {url: "http://other.test/else", want: {backend: a}}
---
{apiVersion: gateway.networking.k8s.io/v1, kind: GatewayClass, metadata: {name: kong}, spec: {controllerName: konghq.com/kic-gateway-controller}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {value: /}}]
      backendRefs: [{name: a, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: eu
spec:
  ingressClassName: kong
  rules:
    - host: "*.eu.example.com"
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wide
spec:
  ingressClassName: kong
  rules:
    - host: "*.example.com"
      http:
        paths:
          - {pathType: Prefix, path: /api, backend: {service: {name: c, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: both
spec:
  parentRefs: [{name: edge}]
  hostnames: [both.example.com, "*.both.test"]
  rules:
    - matches: [{path: {value: /}}]
      backendRefs: [{name: b, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: anywhere
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: a, port: {number: 80}}}
  rules:
    - http:
        paths:
          - {pathType: Prefix, path: /api, backend: {service: {name: d, port: {number: 80}}}}
          - {pathType: ImplementationSpecific, path: /other, backend: {service: {name: d, port: {number: 80}}}}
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
---
{apiVersion: v1, kind: Service, metadata: {name: d}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: d, labels: {kubernetes.io/service-name: d}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.4]}]
