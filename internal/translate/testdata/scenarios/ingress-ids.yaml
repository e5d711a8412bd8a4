# The IDs of this service and route are known from KIC: fe1e2edc-5479-52fe-b0f4-b90d8d5f83ba and
# 3eee2c18-8fcc-5661-8f84-5c89adfa404f.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: foo
  namespace: foo-namespace
  annotations:
    konghq.com/tags: team-a, a/b,,team-a
spec:
  ingressClassName: kong
  rules:
    - host: example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: foo-svc, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: foo-svc
  namespace: foo-namespace
  annotations:
    konghq.com/tags: backend
spec: {ports: [{port: 80}]}
