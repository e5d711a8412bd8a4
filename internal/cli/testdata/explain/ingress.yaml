apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1], targetRef: {kind: Pod, name: web-1}}, {addresses: [192.0.2.2], targetRef: {kind: Pod, name: web-2}}]
---
apiVersion: v1
kind: Service
metadata: {name: cart, annotations: {konghq.com/path: /v2, konghq.com/host-header: cart.internal, konghq.com/plugins: "service-limit"}}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: cart, labels: {kubernetes.io/service-name: cart}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Service
metadata: {name: idle}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: v1
kind: Secret
metadata: {name: shop-tls}
stringData:
  tls.crt: {{issued "shop.example.com" "ca"}}
  tls.key: {{key "shop.example.com"}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: site}
spec:
  ingressClassName: kong
  tls: [{hosts: ["shop.example.com"], secretName: shop-tls}]
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: '/idle', pathType: Prefix, backend: {service: {name: idle, port: {number: 80}}}}
          - {path: '/new', pathType: Prefix, backend: {service: {name: new, port: {number: 80}}}}
          - {path: '/gone', pathType: Prefix, backend: {service: {name: gone, port: {number: 80}}}}
          - {path: '/~/broken(', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cart
  annotations: {konghq.com/strip-path: "true", konghq.com/preserve-host: "false", konghq.com/plugins: "limit, auth, gold-limit, off, streams"}
spec:
  ingressClassName: kong
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - {path: '/api/cart', pathType: Prefix, backend: {service: {name: cart, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: uploads
  annotations: {konghq.com/methods: PUT}
spec:
  ingressClassName: kong
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - {path: '/api/cart/items', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: theirs}
spec:
  ingressClassName: nginx
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - {path: '/blog', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: admin
  annotations: {konghq.com/plugins: misspelt}
spec:
  ingressClassName: kong
  rules:
    - host: "shop.example.com"
      http:
        paths:
          - {path: '/admin', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: secure
  annotations: {konghq.com/protocols: https}
spec:
  ingressClassName: kong
  tls: [{hosts: ["secure.example.com"], secretName: absent}]
  rules:
    - host: "secure.example.com"
      http:
        paths:
          - {path: '/orders', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: '/account', pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: miscovered
  annotations: {konghq.com/plugins: "own, lua"}
spec:
  ingressClassName: kong
  tls: [{hosts: ["miscovered.example.com"], secretName: shop-tls}]
  rules:
    - host: "miscovered.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: regex}
spec:
  ingressClassName: kong
  rules:
    - host: "regex.example.com"
      http:
        paths:
          - {path: '/~/items/(?=\d)', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit}
plugin: rate-limiting
config: {minute: 60}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: service-limit}
plugin: rate-limiting
config: {minute: 600}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: gold-limit}
plugin: rate-limiting
config: {minute: 6000}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: "off"}
plugin: cors
disabled: true
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: streams}
plugin: ip-restriction
protocols: [tcp]
config: {allow: [192.0.2.0/24]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: own}
plugin: company-sso
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: lua}
plugin: request-transformer
config: {replace: {uri: "/$(headers.tenant)"}}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: metrics, labels: {global: "true"}, annotations: {kubernetes.io/ingress.class: kong}}
plugin: prometheus
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: gold-limit}
username: alice
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: idle, labels: {kubernetes.io/service-name: idle}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.4], conditions: {ready: false}}]
---
apiVersion: v1
kind: Service
metadata: {name: new}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: beta
  annotations: {konghq.com/methods: GET, konghq.com/headers.x-beta: "on"}
spec:
  ingressClassName: kong
  rules:
    - host: beta.example.com
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: beta-api
  annotations: {konghq.com/methods: GET, konghq.com/headers.x-beta: "on"}
spec:
  ingressClassName: kong
  rules:
    - host: beta.example.com
      http:
        paths:
          - {path: '/api', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
