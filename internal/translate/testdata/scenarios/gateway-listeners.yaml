# Listeners against the Service in front of Kong and Kong's own ports, and the ways in which a route can fail to
# attach.
flavors: [expressions]
kong: {listeners: [{port: 8000}, {port: 8001}, {port: 8443, tls: true}]}
options: {fleet: {front: [{kind: Service, namespace: kong, name: proxy}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec:
  controllerName: konghq.com/kic-gateway-controller
---
apiVersion: v1
kind: Service
metadata: {name: proxy, namespace: kong}
spec:
  ports: [{name: a, port: 80, targetPort: 8000}, {name: b, port: 8080, targetPort: 8001}, {name: c, port: 443, targetPort: 8443}, {name: d, port: 5432}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: twin, protocol: HTTP, port: 8080, allowedRoutes: {namespaces: {from: Selector, selector: {matchLabels: {team: a}}}}}
    - {name: wild, protocol: HTTP, port: 80, hostname: "*.example.com", allowedRoutes: {kinds: [{kind: HTTPRoute}, {kind: TCPRoute}]}}
    - {name: https, protocol: HTTPS, port: 443, hostname: "*.example.com", tls: {certificateRefs: [{name: one}]}}
    - {name: no-secret, protocol: HTTPS, port: 443, hostname: b.example.org, tls: {certificateRefs: [{name: absent}]}}
    - {name: no-front-port, protocol: HTTP, port: 81}
    - {name: no-kong-port, protocol: TCP, port: 5432}
    - {name: unknown, protocol: SCTP, port: 9}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: refused}
spec:
  gatewayClassName: kong
  tls: {frontend: {default: {validation: {caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}}}}
  listeners:
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: one}]}}
    - {name: http, protocol: HTTP, port: 80}
    - {name: tcp, protocol: TCP, port: 80}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: foreign}
spec:
  gatewayClassName: other
  listeners: [{name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: never-read}]}}]
---
apiVersion: v1
kind: Secret
metadata: {name: one}
stringData:
  tls.crt: {{cert "one"}}
  tls.key: {{key "one"}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: a}
spec:
  ports: [{port: 80}]
---
apiVersion: v1
kind: Namespace
metadata: {name: a, labels: {team: a}}
---
apiVersion: v1
kind: Namespace
metadata: {name: b}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: any-host}
spec:
  parentRefs: [{name: edge, sectionName: http}, {name: foreign}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: deep}
spec:
  parentRefs: [{name: edge, sectionName: https}]
  hostnames: [x.y.example.com]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: selected, namespace: a}
spec:
  parentRefs: [{name: edge, namespace: default}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: not-selected, namespace: b}
spec:
  parentRefs: [{name: edge, namespace: default}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: nowhere}
spec:
  parentRefs: [{name: edge, sectionName: absent}, {name: edge, sectionName: wild}, {name: edge, sectionName: no-secret}]
  hostnames: [b.example.org]
  rules:
    - backendRefs: [{name: web, port: 80}]
