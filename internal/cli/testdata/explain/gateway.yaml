apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1]}, {addresses: [192.0.2.2]}]
---
apiVersion: v1
kind: Service
metadata: {name: canary}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: canary, labels: {kubernetes.io/service-name: canary}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Service
metadata: {name: orders}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: orders, labels: {kubernetes.io/service-name: orders}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.4]}]
---
apiVersion: v1
kind: Secret
metadata: {name: wildcard-tls}
stringData:
  tls.crt: {{issued "*.example.com" "ca"}}
  tls.key: {{key "*.example.com"}}
---
apiVersion: v1
kind: Secret
metadata: {name: api-tls}
stringData:
  tls.crt: {{issued "api.example.com" "ca"}}
  tls.key: {{key "api.example.com"}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: https, protocol: HTTPS, port: 443, hostname: "*.example.com", tls: {certificateRefs: [{name: wildcard-tls}]}}
    - {name: api, protocol: HTTPS, port: 443, hostname: api.example.com, tls: {certificateRefs: [{name: api-tls}]}}
    - {name: late, protocol: HTTPS, port: 443, hostname: late.example.org, tls: {certificateRefs: [{name: late-tls}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: internal}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: passthrough, protocol: TLS, port: 9443, tls: {mode: Passthrough}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: passthrough}
spec:
  parentRefs: [{name: internal}]
  hostnames: [shop.example.com]
  rules: [{backendRefs: [{name: web, port: 80}]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: upgrade}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [shop.example.com]
  rules:
    - filters: [{type: RequestRedirect, requestRedirect: {scheme: https, statusCode: 301}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: tag}
plugin: request-transformer
config: {add: {headers: ["X-Team:shop"]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: shop
  annotations: {konghq.com/plugins: tag}
spec:
  parentRefs: [{name: edge, sectionName: https}]
  hostnames: [shop.example.com]
  rules:
    - matches: [{path: {value: /api}}]
      filters:
        - {type: URLRewrite, urlRewrite: {hostname: shop.internal, path: {type: ReplacePrefixMatch, replacePrefixMatch: /v2}}}
        - {type: ResponseHeaderModifier, responseHeaderModifier: {remove: [Server]}}
      backendRefs: [{name: web, port: 80, weight: 9}, {name: canary, port: 80, weight: 1}]
    - matches: [{path: {value: /api}, headers: [{name: X-Canary, value: "yes"}]}]
      backendRefs: [{name: canary, port: 80}]
    - matches: [{path: {value: /gone}}]
      backendRefs: [{name: gone, port: 80}]
    - matches: [{path: {value: /lost}}]
      backendRefs: [{name: lost, port: 80}]
    - matches: [{path: {value: /old}}]
      filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplaceFullPath, replaceFullPath: /new}}}]
    - matches: [{path: {value: /empty}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: orders}
spec:
  parentRefs: [{name: edge, sectionName: api}]
  hostnames: [api.example.com]
  rules:
    - matches: [{method: {service: shop.Orders}}]
      backendRefs: [{name: orders, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: late}
spec:
  parentRefs: [{name: edge, sectionName: late}]
  hostnames: [late.example.org]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: astray}
spec:
  parentRefs: [{name: edge, sectionName: misspelt}]
  hostnames: [astray.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: tools}
spec:
  parentRefs: [{name: internal}]
  hostnames: [tools.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: long}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [copied.example.org]
  rules:
    - matches: [{path: {value: /long}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: by-a}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [copied.example.org]
  rules:
    - matches: [{headers: [{name: a, value: "1"}]}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: by-b}
spec:
  parentRefs: [{name: edge, sectionName: http}]
  hostnames: [copied.example.org]
  rules:
    - matches: [{headers: [{name: b, value: "1"}]}]
      backendRefs: [{name: web, port: 80}]
