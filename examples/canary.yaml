apiVersion: v1
kind: Service
metadata: {name: web-canary}
spec:
  selector: {app: web-canary}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: www}
spec:
  parentRefs: [{name: public}]
  hostnames: [www.example.com]
  rules:
    - backendRefs:
        - {name: web, port: 80, weight: 90}
        - {name: web-canary, port: 80, weight: 10}
    - matches:
        - headers: [{name: x-canary, value: always}]
      backendRefs:
        - {name: web-canary, port: 80}
