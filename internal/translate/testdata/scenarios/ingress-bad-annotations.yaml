# A bad annotation is named. If it restricts access the routes close; otherwise it is ignored.
flavors: [traditional_compatible, expressions]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: harmless
  annotations:
    konghq.com/strip-path: yes please
    konghq.com/https-redirect-status-code: "303"
    konghq.com/host-aliases: ok.example.com,a.*.com
    konghq.com/regex-priority: high
spec:
  ingressClassName: kong
  rules:
    - host: harmless.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: protocols
  annotations:
    konghq.com/protocols: htps
spec:
  ingressClassName: kong
  rules:
    - host: protocols.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: methods
  annotations:
    konghq.com/methods: GET;POST
spec:
  ingressClassName: kong
  rules:
    - host: methods.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: snis
  annotations:
    konghq.com/snis: "*.example.com"
spec:
  ingressClassName: kong
  rules:
    - host: snis.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: headers
  annotations:
    konghq.com/headers.x.y: a
    konghq.com/headers.Host: a
    konghq.com/headers.x-empty: ""
    konghq.com/headers.x-regex: "~*("
spec:
  ingressClassName: kong
  rules:
    - host: headers.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: grpc-methods
  annotations:
    konghq.com/protocols: grpc
    konghq.com/methods: POST
spec:
  ingressClassName: kong
  rules:
    - host: grpc-methods.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: rewrite-gate
  annotations:
    konghq.com/rewrite: /new
spec:
  ingressClassName: kong
  rules:
    - host: rewrite-gate.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: no-valid-alias
  annotations:
    konghq.com/host-aliases: bad host
spec:
  ingressClassName: kong
  rules:
    - http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
