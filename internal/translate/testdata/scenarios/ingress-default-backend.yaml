# Only the oldest default backend counts, and a service made for it alone has no path.
flavors: [traditional_compatible, expressions]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: old
  creationTimestamp: "2025-01-01T00:00:00Z"
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: fallback, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: new
  namespace: other
  creationTimestamp: "2025-01-02T00:00:00Z"
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: web, port: {number: 80}}}
  rules:
    - host: new.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: fallback
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  namespace: other
spec: {ports: [{port: 80}]}
