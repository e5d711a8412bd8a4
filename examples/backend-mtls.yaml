apiVersion: v1
kind: Service
metadata:
  name: payments
  annotations:
    konghq.com/protocol: https
    konghq.com/client-cert: kong-client
    konghq.com/tls-verify: "true"
    konghq.com/ca-certificates-configmaps: payments-ca
    konghq.com/host-header: payments.internal # A name in the backend's certificate.
spec:
  selector: {app: payments}
  ports: [{name: https, port: 443, targetPort: 8080}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: payments
  annotations:
    konghq.com/preserve-host: "false"
spec:
  ingressClassName: kong
  rules:
    - host: pay.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: payments, port: {name: https}}}}
