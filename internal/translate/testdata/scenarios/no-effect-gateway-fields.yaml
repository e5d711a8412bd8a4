# The fields of the Gateway API that Refgate does not serve. The Gateway "plain" has the values that ask for nothing,
# and the addresses that Kong has.
flavors: [expressions]
options: {fleet: {front: [{kind: Service, namespace: default, name: proxy}], addresses: [kong.example.com]}}
---
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec: {type: LoadBalancer, ports: [{name: http, port: 80}, {name: https, port: 443}, {name: tls, port: 8443}]}
status: {loadBalancer: {ingress: [{ip: 192.0.2.81}]}}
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
  addresses: [{value: 192.0.2.80}]
  infrastructure: {labels: {team: shop}, annotations: {example.com/internal: "true"}}
  defaultScope: All
  allowedListeners: {namespaces: {from: Same}}
  listeners:
    - {name: http, protocol: HTTP, port: 80}
    - {name: https, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: tls}], options: {example.com/min-version: "1.3"}}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: plain}
spec:
  gatewayClassName: kong
  addresses: [{type: IPAddress}, {value: 192.0.2.81}, {type: Hostname, value: kong.example.com}]
  infrastructure: {}
  defaultScope: None
  listeners: [{name: http, protocol: HTTP, port: 80, hostname: plain.example.com}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: ListenerSet
metadata: {name: team}
spec:
  parentRef: {name: edge}
  listeners: [{name: through, protocol: TLS, port: 8443, tls: {mode: Passthrough, certificateRefs: [{name: unread}]}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop}
spec: {parentRefs: [{name: edge, sectionName: http}], useDefaultGateways: All, rules: [{backendRefs: [{name: web, port: 80}]}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: BackendTLSPolicy
metadata: {name: web}
spec:
  targetRefs: [{group: "", kind: Service, name: web}, {group: multicluster.x-k8s.io, kind: ServiceImport, name: web}]
  validation: {hostname: web.internal, caCertificateRefs: [{group: "", kind: ConfigMap, name: ca}]}
  options: {tls-verify-depth: "2", example.com/ciphers: strong}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: ca}
data:
  ca.crt: {{ca "root"}}
---
apiVersion: v1
kind: Secret
metadata: {name: tls}
stringData:
  tls.crt: {{issued "shop.example.com" "root"}}
  tls.key: {{key "shop.example.com"}}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
