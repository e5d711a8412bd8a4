# A BackendTLSPolicy is honoured or its routes are closed. One for a port goes before one for the Service, and
# an older before a newer.
flavors: [expressions]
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
  tls: {backend: {clientCertificateRef: {name: client}}}
  listeners:
    - {name: http, protocol: HTTP, port: 80}
---
apiVersion: v1
kind: Secret
metadata: {name: client}
stringData:
  tls.crt: {{cert "client"}}
  tls.key: {{key "client"}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ca}
data:
  ca.crt: {{ca "internal"}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{name: a, port: 80}, {name: b, port: 81}]
---
apiVersion: v1
kind: Service
metadata: {name: no-ca}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: system}
spec:
  ports: [{port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: a-whole}
spec:
  targetRefs: [{group: "", kind: Service, name: web}]
  validation: {hostname: a-whole.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: b-newer}
spec:
  targetRefs: [{group: "", kind: Service, name: web}]
  validation: {hostname: b-newer.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: c-port}
spec:
  targetRefs: [{group: "", kind: Service, name: web, sectionName: b}]
  validation: {hostname: c-port.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: no-ca}
spec:
  targetRefs: [{group: "", kind: Service, name: no-ca}]
  validation: {hostname: no-ca.internal, caCertificateRefs: [{group: "", kind: Secret, name: absent}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: system}
spec:
  targetRefs: [{group: "", kind: Service, name: system}]
  validation: {hostname: system.internal, wellKnownCACertificates: System}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: unused}
spec:
  targetRefs: [{group: "", kind: Service, name: unrouted}]
  validation: {hostname: unused.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: whole}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: port}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: web, port: 81}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: no-ca}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: no-ca, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: system}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: system, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: rewritten}
spec:
  parentRefs: [{name: edge}]
  rules:
    - matches: [{path: {value: /}}]
      filters:
        - {type: URLRewrite, urlRewrite: {hostname: other.internal}}
      backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: calls}
spec:
  parentRefs: [{name: edge}]
  rules:
    - backendRefs: [{name: web, port: 80}]
