# What an HTTPRoute can match, and where it attaches.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: paths}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [paths.routes.example]
  rules:
    - matches: [{path: {type: Exact, value: /a}}, {path: {value: /b}}]
      backendRefs: [{name: web, port: 80}]
    - name: regex
      matches: [{path: {type: RegularExpression, value: '/c/[0-9]+'}}]
      backendRefs: [{name: api, port: 80}]
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: method}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [method.routes.example]
  rules:
    - matches: [{path: {value: /app}, method: POST}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: headers}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [headers.routes.example]
  rules:
    - matches: [{path: {value: /app}, headers: [{name: X-Team, value: red}, {name: x-version, type: RegularExpression, value: 'v[12]'}]}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: query}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [query.routes.example]
  rules:
    - matches: [{path: {value: /app}, queryParams: [{name: q, value: one}, {name: r, type: RegularExpression, value: '[a-z]+'}]}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: hosts}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: http}]
  hostnames: [a.hosts.example, "*.hosts.example"]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: secure}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: https}]
  hostnames: [secure.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: hostless}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: http}]
  rules:
    - matches: [{path: {value: /hostless}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: inherited}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: https}]
  rules:
    - matches: [{path: {value: /inherited}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: unattached}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: nothing}]
  hostnames: [unattached.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}]
