apiVersion: v1
kind: Service
metadata:
  name: orders
  annotations:
    konghq.com/protocol: grpc # From Kong to the Pods. Use grpcs if they serve TLS.
spec:
  selector: {app: orders}
  ports: [{name: grpc, port: 9000}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: orders
  annotations:
    cert-manager.io/issuer: letsencrypt
    konghq.com/protocols: grpcs # From clients to Kong.
spec:
  ingressClassName: kong
  tls:
    - {hosts: [orders.example.com], secretName: orders-tls}
  rules:
    - host: orders.example.com
      http:
        paths:
          - {path: /shop.Orders, pathType: Prefix, backend: {service: {name: orders, port: {name: grpc}}}}
