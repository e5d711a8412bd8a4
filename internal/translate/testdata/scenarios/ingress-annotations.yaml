# Every route annotation that can be honoured.
flavors: [traditional_compatible, expressions]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: all
  annotations:
    konghq.com/strip-path: "TRUE"
    konghq.com/preserve-host: "false"
    konghq.com/request-buffering: "0"
    konghq.com/response-buffering: f
    konghq.com/protocols: https
    konghq.com/https-redirect-status-code: "308"
    konghq.com/methods: get, POST,
    konghq.com/snis: example.com
    konghq.com/host-aliases: "*.example.org, example.*"
    konghq.com/headers.X-Version: 'a,b;~*^v\d'
    konghq.com/headers-separator: ";"
    konghq.com/regex-priority: "7"
    konghq.com/path-handling: v1
    konghq.com/regex-prefix: "/#"
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: '/#/v[12]', backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: forced
  annotations:
    ingress.kubernetes.io/force-ssl-redirect: "true"
spec:
  ingressClassName: kong
  rules:
    - host: forced.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: grpc
  annotations:
    konghq.com/protocols: grpcs,grpc
    konghq.com/strip-path: "true"
spec:
  ingressClassName: kong
  rules:
    - host: grpc.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: mixed
  annotations:
    konghq.com/protocols: http,grpc
spec:
  ingressClassName: kong
  rules:
    - host: mixed.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: plain
  annotations:
    konghq.com/protocols: http
spec:
  ingressClassName: kong
  rules:
    - host: plain.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
