# TCPRoute, UDPRoute and TLSRoute.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {name: tcp}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: tcp}]
  rules:
    - backendRefs: [{name: web, port: 80, weight: 20}, {name: api, port: 80, weight: 60}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TCPRoute
metadata: {name: mapped}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: mapped}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: UDPRoute
metadata: {name: udp}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: udp}]
  rules:
    - backendRefs: [{name: web, port: 53}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: terminated}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: tls}]
  hostnames: [terminated.example]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: TLSRoute
metadata: {name: through}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: passthrough}]
  hostnames: [through.example]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: lend}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: http-backends}]
  to: [{group: "", kind: Service, name: web}]
