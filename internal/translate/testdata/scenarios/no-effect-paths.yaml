# A pattern in a path that is matched as text gives a finding. Punctuation that real paths have gives none.
flavors: [expressions]
requests:
  - {url: "http://patterns.example.com/admin/users", want: {status: 404}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: patterns}
spec:
  ingressClassName: kong
  rules:
    - host: patterns.example.com
      http:
        paths:
          - {pathType: Prefix, path: "/admin/.+", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Exact, path: "/(en|de)/help", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Prefix, path: "/~/marked", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: ImplementationSpecific, path: "/static/*", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: ImplementationSpecific, path: "/end$", backend: {service: {name: web, port: {number: 80}}}}
    - host: plain.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: "/~/v[0-9]+", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Exact, path: "/app.js", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Prefix, path: "/c++", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Prefix, path: "/~alice", backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Exact, path: "/Items(1)/$value", backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: own-prefix, annotations: {konghq.com/regex-prefix: /@}}
spec:
  ingressClassName: kong
  rules: [{host: own.example.com, http: {paths: [{pathType: ImplementationSpecific, path: "/~/v[0-9]+", backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {type: RegularExpression, value: "/v[0-9]+"}}, {path: {value: "/api/*"}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
