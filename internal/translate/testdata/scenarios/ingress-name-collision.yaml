# Dots in names make two different routes spell the same name. The newer one gets a suffix.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: a
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: c.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: b, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: a.b
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: c, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: b
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: c
spec: {ports: [{port: 80}]}
