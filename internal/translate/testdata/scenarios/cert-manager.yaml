# An Ingress whose certificate cert-manager has issued, and the solver of a renewal, give no finding.
requests:
  - {url: "http://shop.example.com/", want: {backend: web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: shop
  annotations: {cert-manager.io/cluster-issuer: letsencrypt, kubernetes.io/tls-acme: "true"}
spec:
  ingressClassName: kong
  tls: [{secretName: shop-tls, hosts: [shop.example.com]}]
  rules: [{host: shop.example.com, http: {paths: [{pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}]}}]
---
apiVersion: v1
kind: Secret
metadata: {name: shop-tls, annotations: {cert-manager.io/alt-names: shop.example.com}}
type: kubernetes.io/tls
stringData:
  tls.crt: {{issued "shop.example.com" "acme"}}
  tls.key: {{key "shop.example.com"}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: cm-acme-http-solver-x7k2p
  labels: {acme.cert-manager.io/http01-solver: "true"}
  annotations: {nginx.ingress.kubernetes.io/whitelist-source-range: "0.0.0.0/0,::/0"}
spec:
  ingressClassName: kong
  rules:
    - host: shop.example.com
      http:
        paths:
          - pathType: Exact
            path: /.well-known/acme-challenge/Zq3_t-9
            backend: {service: {name: cm-acme-http-solver-b4n8d, port: {number: 8089}}}
---
apiVersion: v1
kind: Service
metadata: {name: cm-acme-http-solver-b4n8d}
spec: {type: NodePort, ports: [{name: http, port: 8089}]}
---
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
