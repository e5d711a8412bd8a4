# The backends of an HTTPRoute.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
{{ use "service" "slow" `konghq.com/read-timeout: "5000", konghq.com/path: /base, konghq.com/upstream-policy: least, konghq.com/tags: slow, konghq.com/plugins: "limit"` }}
{{ use "service" "secure" }}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit}
plugin: rate-limiting
config: {minute: 5}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: least}
spec: {algorithm: least-connections}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: weights}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [weights.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80, weight: 80}, {name: api, port: 80, weight: 30}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: unweighted}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [unweighted.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}, {name: api, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: drained}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [drained.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80, weight: 10}, {name: api, port: 80, weight: 0}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: timeout}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [timeout.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      timeouts: {backendRequest: 2s}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: request-timeout}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [request-timeout.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      timeouts: {request: 3s}
      backendRefs: [{name: web, port: 80}]
{{ use "httproute" "annotated" "" "slow" }}
{{ use "httproute" "absent" "" "absent" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: half-absent}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [half-absent.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{name: web, port: 80}, {name: absent, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: none}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [none.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: granted}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [granted.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{namespace: stream-routes, name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: not-granted}
spec:
  parentRefs: [{namespace: gateway, name: shared}]
  hostnames: [not-granted.routes.example]
  rules:
    - matches: [{path: {value: /app}}]
      backendRefs: [{namespace: stream-routes, name: api, port: 80}]
{{ use "httproute" "policy" "" "secure" }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: policy-ca, labels: {konghq.com/ca-cert: "true", konghq.com/configmap: "true"}}
data: {id: 66666666-6666-4666-8666-666666666666, ca.crt: {{ ca "policy" }}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: secure}
spec:
  targetRefs: [{group: "", kind: Service, name: secure}]
  options: {tls-verify-depth: "2"}
  validation: {hostname: secure.internal.example, caCertificateRefs: [{group: "", kind: ConfigMap, name: policy-ca}]}
