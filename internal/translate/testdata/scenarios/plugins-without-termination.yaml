# On a Kong that has not loaded request-termination, a route is closed by having no service.
kong: {plugins: [key-auth]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: closed
  annotations:
    konghq.com/plugins: absent
spec:
  ingressClassName: kong
  rules:
    - host: closed.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
