# Two shards. The plugin is meant for the pair of the Ingress in one and the consumer in the other.
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {type: ExternalName, externalName: web.example.com, ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: generous, labels: {shard: b}}
plugin: rate-limiting
config: {minute: 1000}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, labels: {shard: a}, annotations: {konghq.com/plugins: generous}}
spec:
  ingressClassName: kong
  rules:
  - host: a.example.com
    http:
      paths:
      - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: bob, labels: {shard: b}, annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: generous}}
username: bob
credentials: [bobs-key]
---
apiVersion: v1
kind: Secret
metadata: {name: bobs-key, labels: {konghq.com/credential: key-auth}}
stringData: {key: hunter2}
