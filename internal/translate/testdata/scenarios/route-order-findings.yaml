# Both sides of a shadow are told, with an example. Nothing is said of another namespace's objects, paths or header values.
# No object whose name starts with "meant" gets a finding.
requests:
  - {url: "http://copy.example.com/", want: {status: 401}}
  - {url: "http://regex.example.com/api/v1/admin", want: {backend: b}}
  - {url: "http://alias.example.com/", want: {backend: a}}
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
  name: original
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: copy.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: copy
  namespace: other
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: copy.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: covering
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: covered.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /api, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: covered
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: covered.example.com
      http:
        paths:
          - {pathType: Prefix, path: /api, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: versioned
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: Prefix, path: /api/v1, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: any-admin
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: '/~/api/[^/]+/admin$', backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: internal
  annotations: {konghq.com/plugins: auth, konghq.com/headers.x-token: not-for-others}
spec:
  ingressClassName: kong
  rules:
    - host: header.example.com
      http:
        paths:
          - {pathType: Prefix, path: /internal, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: snoop
  namespace: other
  annotations: {konghq.com/headers.x-own: mine}
spec:
  ingressClassName: kong
  rules:
    - host: header.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/.*, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: stable
  annotations: {konghq.com/plugins: auth}
spec:
  parentRefs: [{name: edge}]
  hostnames: [canary.example.com]
  rules:
    - matches: [{path: {value: /}}]
      backendRefs: [{name: a, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: canary
spec:
  parentRefs: [{name: edge}]
  hostnames: [canary.example.com]
  rules:
    - matches: [{headers: [{name: x-canary, value: "yes"}]}]
      backendRefs: [{name: b, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wide
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: "*.wide.test"
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: same-backend
spec:
  ingressClassName: kong
  rules:
    - host: a.wide.test
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meant-other-backend
spec:
  ingressClassName: kong
  rules:
    - host: b.wide.test
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: meant-guarded
  annotations: {konghq.com/plugins: auth}
spec:
  parentRefs: [{name: edge}]
  hostnames: [meant.example.com]
  rules:
    - matches: [{path: {value: /}}]
      backendRefs: [{name: a, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: meant-open
spec:
  parentRefs: [{name: edge}]
  hostnames: [meant.example.com]
  rules:
    - matches: [{path: {value: /healthz}}]
      backendRefs: [{name: a, port: 80}]
    - matches: [{method: OPTIONS}]
      backendRefs: [{name: a, port: 80}]
    - matches: [{path: {type: RegularExpression, value: '/public/.+'}}]
      backendRefs: [{name: a, port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meant-twice
spec:
  ingressClassName: kong
  rules:
    - host: twice.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
          - {pathType: ImplementationSpecific, path: /, backend: {service: {name: a, port: {number: 80}}}}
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
{apiVersion: v1, kind: Service, metadata: {name: a, namespace: other}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: a, namespace: other, labels: {kubernetes.io/service-name: a}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.101]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: whole-site
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: site.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: nearly-all
  namespace: other
spec:
  ingressClassName: kong
  rules:
    - host: site.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/.+, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: by-server-name
  annotations: {konghq.com/plugins: auth, konghq.com/snis: sni.example.com, konghq.com/protocols: https}
spec:
  ingressClassName: kong
  rules:
    - host: sni.example.com
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: any-server-name
spec:
  ingressClassName: kong
  rules:
    - host: sni.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: closed
  annotations: {konghq.com/plugins: absent}
spec:
  ingressClassName: kong
  rules:
    - host: closed.example.com
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: reads
  annotations: {konghq.com/methods: GET}
spec:
  ingressClassName: kong
  rules:
    - host: closed.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: office}, plugin: ip-restriction, config: {allow: [192.0.2.0/24]}}
---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: no-spam}, plugin: ip-restriction, config: {deny: [198.51.100.7]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: for-office
  annotations: {konghq.com/plugins: office}
spec:
  ingressClassName: kong
  rules:
    - host: lists.example.com
      http:
        paths:
          - {pathType: Prefix, path: /admin, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: for-most
  annotations: {konghq.com/plugins: no-spam}
spec:
  ingressClassName: kong
  rules:
    - host: lists.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/.*n, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: secure-site
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: "*.schemes.test"
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: plain-site}
spec: {parentRefs: [{name: edge}], hostnames: [a.schemes.test], rules: [{backendRefs: [{name: b, port: 80}]}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: four-kinds
  annotations: {konghq.com/methods: GET, konghq.com/headers.x-a: b}
spec:
  ingressClassName: kong
  rules:
    - host: four.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: capitals
  annotations: {konghq.com/host-aliases: Alias.Example.com}
spec:
  ingressClassName: kong
  rules:
    - host: caps.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: a, port: {number: 80}}}}
