# What Kong refuses goes, with only what depends on it. A guard or a service closes its routes.
setAside: [Ingress default/refused, KongPlugin default/auth, Service default/refused, Secret default/refused, KongConsumer default/refused]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: fine
spec:
  ingressClassName: kong
  rules:
    - host: fine.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: refused
spec:
  ingressClassName: kong
  rules:
    - host: refused.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: guarded
  annotations:
    konghq.com/plugins: auth
spec:
  ingressClassName: kong
  rules:
    - host: guarded.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: to-refused
spec:
  ingressClassName: kong
  rules:
    - host: to-refused.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: refused, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: refused
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata:
  name: auth
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations:
    kubernetes.io/ingress.class: kong
username: alice
credentials: [refused, key]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: refused
  annotations:
    kubernetes.io/ingress.class: kong
username: refused
---
apiVersion: v1
kind: Secret
metadata:
  name: refused
  labels: {konghq.com/credential: key-auth}
stringData:
  key: k1
---
apiVersion: v1
kind: Secret
metadata:
  name: key
  labels: {konghq.com/credential: key-auth}
stringData:
  key: k2
