# An unknown key gets the nearest known one, and a known key on the wrong kind gets its place. Nothing is closed.
# What KIC writes or asks for on a Gateway and its class, an empty value, and other tools' keys give no finding.
requests:
  - {url: "http://typos.example.com/", want: {backend: web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: typos
  labels: {konghq.com/plugins: auth, konghq.com/team: shop}
  annotations:
    konghq.com/plugns: auth
    konghq.com/Preserve_Host: "false"
    konghq.com/header.x-tier: gold
    konghq.com/protocolz: https
    konghq.com/read-timout: "100"
    konghq.com/retries: "1"
    konghq.com/write-timeout: ""
    konghq.com/credential: key-auth
    plugins.konghq.com: auth
    ingress.kubernetes.io/service-upstream: "true"
    ingress.kubernetes.io/backends: "{}"
spec:
  ingressClassName: kong
  rules: [{host: typos.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: theirs, annotations: {konghq.com/plugns: auth}}
spec: {ingressClassName: other, defaultBackend: {service: {name: unused, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata: {name: unused, annotations: {konghq.com/strip-path: "true"}}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, annotations: {konghq.com/methods: GET, konghq.com/protocolz: https, konghq.com/retries: "2"}}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong, annotations: {konghq.com/gatewayclass-unmanaged: "true"}}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, annotations: {konghq.com/plugins: auth, konghq.com/publish-service: kong/proxy}}
spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop, annotations: {konghq.com/rewrite: /other, konghq.com/strip-path: "true"}}
spec: {parentRefs: [{name: edge}], hostnames: [shop.example.com], rules: [{backendRefs: [{name: web, port: 80}]}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth, annotations: {konghq.com/protocols: https, konghq.com/tags: team}}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: alice, annotations: {kubernetes.io/ingress.class: kong, konghq.com/tag: gold}}
username: alice
