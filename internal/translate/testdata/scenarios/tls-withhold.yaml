# With --missing-certificate=withhold, only the routes of the hosts without a certificate close.
# A host that has its own does not depend on the wildcard above it.
options: {withholdWithoutCertificate: true}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  ingressClassName: kong
  tls:
    - {secretName: absent, hosts: ["*.example.com"]}
    - {secretName: one, hosts: [a.example.org, own.example.com]}
  rules:
    - host: a.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
    - host: own.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
    - host: a.example.org
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: v1
kind: Secret
metadata:
  name: one
stringData:
  tls.crt: {{cert "one"}}
  tls.key: {{key "one"}}
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
