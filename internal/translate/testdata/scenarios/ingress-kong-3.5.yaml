# Before Kong 3.6, one HTTP route that names net.dst.port fails every request. A stream route may name it.
flavors: [expressions]
kong: {version: 3.5.0}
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
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata:
  name: stream
  annotations:
    kubernetes.io/ingress.class: kong
spec:
  rules:
    - {port: 9000, backend: {serviceName: web, servicePort: 80}}
