# Plugins on routes, Services, consumers, their pairs and everything. A KongPlugin hides a cluster
# plugin of its name.
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  annotations:
    konghq.com/plugins: auth,paired
spec:
  ingressClassName: kong
  rules:
    - host: web.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
  annotations:
    konghq.com/plugins: on-service,paired
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: auth
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: auth
  annotations:
    kubernetes.io/ingress.class: kong
plugin: basic-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: on-service
plugin: cors
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: paired
plugin: rate-limiting
instance_name: limit
config: {minute: 1}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: own
plugin: rate-limiting
config: {minute: 2}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations:
    kubernetes.io/ingress.class: kong
    konghq.com/plugins: paired,own,auth
username: alice
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: by-id
  annotations:
    kubernetes.io/ingress.class: kong
    konghq.com/plugins: own
custom_id: alice
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: metrics
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels: {global: "true"}
  annotations:
    kubernetes.io/ingress.class: kong
plugin: prometheus
instance_name: metrics
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata:
  name: more-metrics
  creationTimestamp: "2025-01-02T00:00:00Z"
  labels: {global: "true"}
  annotations:
    kubernetes.io/ingress.class: kong
plugin: prometheus
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: not-global
  labels: {global: "true"}
plugin: jwt
