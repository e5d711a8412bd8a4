# A port, or a host on a port, goes to the oldest claim, even one that has no backend. TCP and UDP ports are apart.
flavors: [expressions]
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata:
  name: oldest
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec:
  rules:
    - {port: 9000, backend: {serviceName: absent, servicePort: 80}}
    - {port: 9443, host: "a.example.com", backend: {serviceName: db, servicePort: 5432}}
    - {port: 9000, backend: {serviceName: db, servicePort: 5432}}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata:
  name: newer
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec:
  rules:
    - {port: 9000, backend: {serviceName: db, servicePort: 5432}}
    - {port: 9443, host: "a.example.com", backend: {serviceName: db, servicePort: 5432}}
    - {port: 9443, host: "b.example.com", backend: {serviceName: db, servicePort: 5432}}
    - {port: 9443, backend: {serviceName: db, servicePort: 5432}}
---
apiVersion: configuration.konghq.com/v1beta1
kind: UDPIngress
metadata:
  name: older
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec:
  rules:
    - {port: 9000, backend: {serviceName: db, servicePort: 5432}}
---
apiVersion: configuration.konghq.com/v1beta1
kind: UDPIngress
metadata:
  name: elsewhere
  namespace: other
  creationTimestamp: "2025-01-04T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec:
  rules:
    - {port: 9000, backend: {serviceName: db, servicePort: 5432}}
---
apiVersion: v1
kind: Service
metadata:
  name: db
spec: {ports: [{port: 5432}]}
