# Both sides of a shadow are told, with an example. Nothing is said of another namespace's objects or header values.
# No object whose name starts with "meant" gets a finding.
requests:
  - {url: "http://copy.example.com/", want: {status: 401}}
  - {url: "http://regex.example.com/api/v1/admin", want: {backend: b}}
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
