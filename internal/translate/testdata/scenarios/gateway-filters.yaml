# Filters become bundled plugins, with their text kept literal. A rule whose filter cannot be honoured answers
# 500, even under --unresolved-plugin=skip.
flavors: [expressions]
options: {skipUnresolvedPlugins: true}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec:
  controllerName: konghq.com/kic-gateway-controller
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: tag}
plugin: request-transformer
config: {add: {headers: ["x-tag:1"]}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: teapot}
plugin: request-termination
config: {status_code: 418}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: served}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {value: /headers}}]
      filters:
        - type: RequestHeaderModifier
          requestHeaderModifier: {set: [{name: X-Set, value: "$(os.time())"}], add: [{name: X-Add, value: "::1"}], remove: [X-Gone]}
        - type: ResponseHeaderModifier
          responseHeaderModifier: {set: [{name: X-Set, value: "$(kept)"}]}
        - {type: ExtensionRef, extensionRef: {group: configuration.konghq.com, kind: KongPlugin, name: tag}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /old.v1}}]
      filters:
        - {type: URLRewrite, urlRewrite: {hostname: inner.example.com, path: {type: ReplacePrefixMatch, replacePrefixMatch: "/$(new)/"}}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /cors}}]
      filters:
        - {type: CORS, cors: {allowOrigins: ["https://*.example.com", "http://localhost:80"], exposeHeaders: [X-Id]}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /teapot}}]
      filters:
        - {type: ExtensionRef, extensionRef: {group: configuration.konghq.com, kind: KongPlugin, name: teapot}}
    - matches: [{path: {value: /nothing}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: closed}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {value: /mirror}}]
      filters:
        - {type: RequestMirror, requestMirror: {backendRef: {name: web, port: 80}}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /absent}}]
      filters:
        - {type: ExtensionRef, extensionRef: {group: configuration.konghq.com, kind: KongPlugin, name: absent}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /foreign}}]
      filters:
        - {type: ExtensionRef, extensionRef: {group: example.com, kind: Guard, name: a}}
      backendRefs: [{name: web, port: 80}]
    - matches: [{path: {value: /template}}]
      filters:
        - {type: RequestHeaderModifier, requestHeaderModifier: {remove: ["a:$(1)"]}}
      backendRefs: [{name: web, port: 80}]
