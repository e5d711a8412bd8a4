# Every host here gets every request of TestExplainForetellsWhatABackendGets.
options: {RewriteURIs: true}
---
apiVersion: v1
kind: Service
metadata: {name: plain}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: plain, labels: {kubernetes.io/service-name: plain}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Service
metadata: {name: based, annotations: {konghq.com/path: /base}}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: based, labels: {kubernetes.io/service-name: based}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.2]}]
---
apiVersion: v1
kind: Service
metadata: {name: folder, annotations: {konghq.com/path: /base/}}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: folder, labels: {kubernetes.io/service-name: folder}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Service
metadata: {name: named, annotations: {konghq.com/host-header: inner.example}}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: named, labels: {kubernetes.io/service-name: named}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.4]}]
---
apiVersion: v1
kind: Service
metadata: {name: standard}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: standard, labels: {kubernetes.io/service-name: standard}}
addressType: IPv4
ports: [{name: http, port: 80}]
endpoints: [{addresses: [192.0.2.5]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: keep-plain}
spec:
  ingressClassName: kong
  rules:
    - host: "keep-plain.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: strip-plain
  annotations: {konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  rules:
    - host: "strip-plain.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/b', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/c/', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/d', pathType: Exact, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/~/e/(\d+)', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: keep-based}
spec:
  ingressClassName: kong
  rules:
    - host: "keep-based.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: strip-based
  annotations: {konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  rules:
    - host: "strip-based.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/b', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/c/', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/d', pathType: Exact, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/~/e/(\d+)', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: keep-folder}
spec:
  ingressClassName: kong
  rules:
    - host: "keep-folder.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: folder, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: strip-folder
  annotations: {konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  rules:
    - host: "strip-folder.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/b', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/c/', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/d', pathType: Exact, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/~/e/(\d+)', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/', pathType: Prefix, backend: {service: {name: folder, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: v1-keep
  annotations: {konghq.com/path-handling: v1}
spec:
  ingressClassName: kong
  rules:
    - host: "v1-keep.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: v1-based
  annotations: {konghq.com/strip-path: "true", konghq.com/path-handling: v1}
spec:
  ingressClassName: kong
  rules:
    - host: "v1-based.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/b', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/c/', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/d', pathType: Exact, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/~/e/(\d+)', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: v1-folder
  annotations: {konghq.com/strip-path: "true", konghq.com/path-handling: v1}
spec:
  ingressClassName: kong
  rules:
    - host: "v1-folder.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/b', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/c/', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/d', pathType: Exact, backend: {service: {name: folder, port: {number: 80}}}}
          - {path: '/~/e/(\d+)', pathType: ImplementationSpecific, backend: {service: {name: folder, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: own-host
  annotations: {konghq.com/preserve-host: "false"}
spec:
  ingressClassName: kong
  rules:
    - host: "own-host.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
          - {path: '/b', pathType: Prefix, backend: {service: {name: named, port: {number: 80}}}}
          - {path: '/c', pathType: Prefix, backend: {service: {name: standard, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rewrite
  annotations: {konghq.com/rewrite: '/new/$2/\$($1)'}
spec:
  ingressClassName: kong
  rules:
    - host: "rewrite.example.com"
      http:
        paths:
          - {path: '/~/e/(\d+)(/x)?', pathType: ImplementationSpecific, backend: {service: {name: based, port: {number: 80}}}}
          - {path: '/a', pathType: Prefix, backend: {service: {name: based, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: unrooted
  annotations: {konghq.com/rewrite: $1}
spec:
  ingressClassName: kong
  rules:
    - host: "unrooted.example.com"
      http:
        paths:
          - {path: '/~/e/(.*)', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: alternatives}
spec:
  ingressClassName: kong
  rules:
    - host: "alternatives.example.com"
      http:
        paths:
          - {path: '/~/d$|/x', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: by-name}
plugin: request-transformer
config: {http_method: PUT, replace: {uri: "/id/$(uri_captures.id)", headers: ["Host:$(uri_captures['id']).example"]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: transformed
  annotations: {konghq.com/plugins: by-name}
spec:
  ingressClassName: kong
  rules:
    - host: "transformed.example.com"
      http:
        paths:
          - {path: '/~/e/(?P<id>\d+)', pathType: ImplementationSpecific, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: moved}
plugin: redirect
config: {location: "https://new.example/ignored?too", keep_incoming_path: true, status_code: 308}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: moved
  annotations: {konghq.com/plugins: moved}
spec:
  ingressClassName: kong
  rules:
    - host: "moved.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: upgraded
  annotations: {konghq.com/protocols: https, konghq.com/https-redirect-status-code: "301"}
spec:
  ingressClassName: kong
  rules:
    - host: "upgraded.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: triggered}
plugin: request-termination
config: {trigger: stop, status_code: 418}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: triggered
  annotations: {konghq.com/plugins: triggered}
spec:
  ingressClassName: kong
  rules:
    - host: "triggered.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: key}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: basic}
plugin: basic-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: jwt}
plugin: jwt
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: hmac}
plugin: hmac-auth
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: key
  annotations: {konghq.com/plugins: "triggered, key"}
spec:
  ingressClassName: kong
  rules:
    - host: "key.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: basic
  annotations: {konghq.com/plugins: basic}
spec:
  ingressClassName: kong
  rules:
    - host: "basic.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: jwt
  annotations: {konghq.com/plugins: jwt}
spec:
  ingressClassName: kong
  rules:
    - host: "jwt.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: hmac
  annotations: {konghq.com/plugins: hmac}
spec:
  ingressClassName: kong
  rules:
    - host: "hmac.example.com"
      http:
        paths:
          - {path: '/a', pathType: Prefix, backend: {service: {name: plain, port: {number: 80}}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: prefix}
spec:
  parentRefs: [{name: edge}]
  hostnames: [prefix.example.com]
  rules:
    - matches: [{path: {value: /a}}]
      filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /new}}}]
      backendRefs: [{name: based, port: 80}]
    - matches: [{path: {value: /b}}]
      filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /}}}]
      backendRefs: [{name: based, port: 80}]
    - matches: [{path: {value: /}}]
      filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /root/}}}]
      backendRefs: [{name: based, port: 80}]
