# An application behind TLS and an API key, and the client that calls it. The test adds the Secrets shop-tls and alice-key.
apiVersion: v1
kind: Pod
metadata: {name: client}
spec:
  terminationGracePeriodSeconds: 1
  automountServiceAccountToken: false
  containers:
    - name: client
      image: localhost/refgate-workload:test
      readinessProbe: {tcpSocket: {port: 8081}, periodSeconds: 1}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: shop}}
  template:
    metadata: {labels: {app: shop}}
    spec:
      automountServiceAccountToken: false
      containers:
        - name: shop
          image: localhost/refgate-workload:test
          readinessProbe: {httpGet: {port: 8080}, periodSeconds: 1}
          # Time for Kong to hear that the Pod is going.
          lifecycle: {preStop: {sleep: {seconds: 5}}}
---
apiVersion: v1
kind: Service
metadata: {name: shop}
spec:
  selector: {app: shop}
  ports: [{name: http, port: 80, targetPort: 8080}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: require-key}
plugin: key-auth
---
apiVersion: v1
kind: Secret
metadata:
  name: load-key
  labels: {konghq.com/credential: key-auth}
stringData: {key: load}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: load
  annotations: {kubernetes.io/ingress.class: kong}
username: load
credentials: [load-key]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations: {kubernetes.io/ingress.class: kong}
username: alice
credentials: [alice-key]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  annotations: {konghq.com/plugins: require-key}
spec:
  ingressClassName: kong
  tls: [{hosts: [shop.example.com], secretName: shop-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: shop, port: {name: http}}}}
