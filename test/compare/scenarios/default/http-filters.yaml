# The filters of an HTTPRoute, and its annotations.
{{ use "service" "web" }}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth}
plugin: key-auth
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: request}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [request.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: RequestHeaderModifier, requestHeaderModifier: {set: [{name: x-set, value: a}], add: [{name: x-add, value: b}], remove: [x-gone]}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: response}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [response.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: ResponseHeaderModifier, responseHeaderModifier: {set: [{name: x-set, value: a}], add: [{name: x-add, value: b}], remove: [x-gone]}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: full-path}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [full-path.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: URLRewrite, urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /new}}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: prefix}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [prefix.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: URLRewrite, urlRewrite: {path: {type: ReplacePrefixMatch, replacePrefixMatch: /new}}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: host}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [host.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: URLRewrite, urlRewrite: {hostname: inner.example.com}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: redirect}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [redirect.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: RequestRedirect, requestRedirect: {scheme: https, hostname: new.example.com, port: 8443, statusCode: 301}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: redirect-path}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [redirect-path.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: RequestRedirect, requestRedirect: {scheme: https, hostname: new.example.com, path: {type: ReplaceFullPath, replaceFullPath: /new}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: extension}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [extension.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: ExtensionRef, extensionRef: {group: configuration.konghq.com, kind: KongPlugin, name: auth}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: cors}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [cors.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: CORS, cors: {allowOrigins: ["https://app.example.com"]}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: mirror}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [mirror.routes.example]
  rules:
    - matches: [{path: {value: /old}}]
      filters:
        - {type: RequestMirror, requestMirror: {backendRef: {name: web, port: 80}}}
      backendRefs: [{name: web, port: 80}]
{{ use "httproute" "plugins" `konghq.com/plugins: "plugins:nulls"` }}
{{ use "httproute" "fields" `konghq.com/strip-path: "true", konghq.com/preserve-host: "false", konghq.com/request-buffering: "false", konghq.com/response-buffering: "false", konghq.com/tags: team-a, konghq.com/regex-priority: "3", konghq.com/path-handling: v1` }}
{{ use "httproute" "https" `konghq.com/protocols: https, konghq.com/https-redirect-status-code: "301"` }}
{{ use "httproute" "narrowed" `konghq.com/methods: GET, konghq.com/headers.x-team: red, konghq.com/host-aliases: alias.routes.example` }}
