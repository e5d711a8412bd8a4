# A Gateway's own fleet gets its routes and certificates, and no consumer while nothing authenticates. A plugin
# that is meant for a consumer does not then pass to everyone.
flavors: [expressions]
options: {fleet: {gateway: {kind: Gateway, namespace: default, name: edge}}}
unread: [Gateway default/other -> Secret default/two]
requests:
  - {url: "https://a.example.com/", want: {status: 503}}
  - {url: "https://b.example.com/", headers: {Host: a.example.com}, flavors: [expressions], want: {status: 421}}
  - {url: "https://a.example.com/", headers: {Host: b.example.com}, flavors: [expressions], want: {status: 421}}
  # Without a server name, a connection belongs to no listener.
  - {url: "https://127.0.0.1/", headers: {Host: a.example.com}, want: {status: 503}}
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
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: one}]}}
    - {name: narrow, protocol: HTTPS, port: 443, hostname: a.example.com, tls: {certificateRefs: [{name: one}]}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: other}
spec:
  gatewayClassName: kong
  listeners:
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: two}]}}
---
apiVersion: v1
kind: Secret
metadata: {name: one}
stringData:
  tls.crt: {{cert "one"}}
  tls.key: {{key "one"}}
---
apiVersion: v1
kind: Secret
metadata: {name: two}
stringData:
  tls.crt: {{cert "two"}}
  tls.key: {{key "two"}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  ports: [{port: 80}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: web, port: {number: 80}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit}
plugin: rate-limiting
config: {minute: 5}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: alice, annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: limit}}
username: alice
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: own, annotations: {konghq.com/plugins: limit}}
spec:
  parentRefs: [{name: edge, sectionName: narrow}]
  rules:
    - backendRefs: [{name: web, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shared}
spec:
  parentRefs: [{name: other}]
  rules:
    - backendRefs: [{name: web, port: 80}]
