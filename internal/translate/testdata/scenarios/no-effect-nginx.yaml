# No annotation of ingress-nginx has an effect. The routes of an access rule stay open, and count as unguarded: those of
# office, sso, older and both. The last also lacks a plugin, and counts once. A range that allows all is no access rule.
options: {skipUnresolvedPlugins: true}
requests:
  - {url: "http://office.example.com/", want: {backend: web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: office
  annotations:
    nginx.ingress.kubernetes.io/allowlist-source-range: 192.0.2.0/24, 198.51.100.0/24, 203.0.113.0/24
spec:
  ingressClassName: kong
  rules: [{host: office.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: sso
  annotations:
    nginx.ingress.kubernetes.io/auth-url: https://sso.example.com/check
    nginx.ingress.kubernetes.io/auth-signin: https://sso.example.com/start
spec:
  ingressClassName: kong
  rules: [{host: sso.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: older
  annotations:
    ingress.kubernetes.io/denylist-source-range: 0.0.0.0/0
spec:
  ingressClassName: kong
  rules: [{host: older.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: both
  annotations:
    nginx.ingress.kubernetes.io/auth-type: basic
    konghq.com/plugins: absent
spec:
  ingressClassName: kong
  rules: [{host: both.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: open
  annotations:
    nginx.ingress.kubernetes.io/whitelist-source-range: 0.0.0.0/0
    nginx.ingress.kubernetes.io/auth-url: ""
spec:
  ingressClassName: kong
  rules: [{host: open.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: tuned
  annotations:
    nginx.ingress.kubernetes.io/enable-cors: "true"
    nginx.ingress.kubernetes.io/cors-allow-origin: https://example.com
    nginx.ingress.kubernetes.io/proxy-read-timeout: "600"
    nginx.ingress.kubernetes.io/server-snippet: "keepalive_timeout 5;"
    nginx.ingress.kubernetes.io/proxy-buffer-size: 8k
spec:
  ingressClassName: kong
  rules: [{host: tuned.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: closed
  annotations:
    nginx.ingress.kubernetes.io/auth-type: basic
    konghq.com/methods: "?"
spec:
  ingressClassName: kong
  rules: [{host: closed.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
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
