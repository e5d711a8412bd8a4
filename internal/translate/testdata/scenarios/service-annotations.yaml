# Service annotations, good and bad. A protocol that cannot be read closes the routes, since it may
# have meant TLS.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: good
spec:
  ingressClassName: kong
  rules:
    - host: good.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: good, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: grpc
spec:
  ingressClassName: kong
  rules:
    - host: grpc.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: grpc, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: bad
spec:
  ingressClassName: kong
  rules:
    - host: bad.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: bad, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: bad-protocol
spec:
  ingressClassName: kong
  rules:
    - host: bad-protocol.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: bad-protocol, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: good
  annotations:
    konghq.com/protocol: https
    konghq.com/path: /api/v1
    konghq.com/connect-timeout: "1000"
    konghq.com/read-timeout: "2000"
    konghq.com/write-timeout: "3000"
    konghq.com/retries: "0"
    konghq.com/host-header: internal.example.com:8443
    konghq.com/tls-verify: "true"
    konghq.com/tls-verify-depth: "2"
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: grpc
  annotations:
    konghq.com/protocol: grpcs
    konghq.com/path: /ignored
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: bad
  annotations:
    konghq.com/path: api
    konghq.com/read-timeout: "0"
    konghq.com/retries: many
    konghq.com/host-header: a b
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: bad-protocol
  annotations:
    konghq.com/protocol: htps
spec: {ports: [{port: 80}]}
