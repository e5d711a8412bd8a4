# The namespace shop has claimed shop.example.com and *.shop.example.org first. Whatever way the namespace rival takes
# to their requests is refused, and its own hosts are served. The platform's catch-all keeps nobody out.
flavors: [traditional_compatible, expressions]
options: {hostOwnership: true, platformNamespaces: [platform]}
requests:
  - {url: "https://shop.example.com/app/admin", want: {backend: shop/web, certificate: shop.example.com}}
  - {url: "http://shop.example.com/other", want: {backend: platform/web}}
  - {url: "http://shop.example.com/.well-known/acme-challenge/token", want: {backend: platform/web}}
  - {url: "http://a.shop.example.org/", want: {backend: shop/web}}
  - {url: "http://rival.example.com/app/admin", want: {backend: rival/web}}
  - {url: "http://alias.example.com/app/admin", want: {backend: rival/web}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: platform, name: catch-all, creationTimestamp: "2025-01-01T00:00:00Z"}
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: web, port: {number: 80}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: shop, name: web, creationTimestamp: "2025-02-01T00:00:00Z"}
spec:
  ingressClassName: kong
  tls: [{secretName: tls, hosts: [shop.example.com]}]
  rules:
    - {host: "shop.example.com", http: {paths: [{path: /app, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
    - {host: "*.shop.example.org", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: rival, name: longer-path, creationTimestamp: "2025-03-01T00:00:00Z", annotations: {konghq.com/host-aliases: alias.example.com}}
spec:
  ingressClassName: kong
  tls: [{secretName: tls, hosts: [shop.example.com]}]
  rules:
    - {host: "shop.example.com", http: {paths: [{path: /app/admin, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: rival, name: aliases, creationTimestamp: "2025-03-01T00:00:00Z", annotations: {konghq.com/host-aliases: "Shop.Example.com, shop.example.*, shop.example.com:80"}}
spec:
  ingressClassName: kong
  rules:
    - {host: "rival.example.com", http: {paths: [{path: /app/admin, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: rival, name: wildcards, creationTimestamp: "2025-03-01T00:00:00Z"}
spec:
  ingressClassName: kong
  tls: [{secretName: tls, hosts: ["*.example.com"]}]
  rules:
    - {host: "*.example.com", http: {paths: [{path: /other, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
    - {host: "a.shop.example.org", http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: rival, name: any-host, creationTimestamp: "2025-03-01T00:00:00Z", annotations: {konghq.com/methods: GET}}
spec:
  ingressClassName: kong
  rules:
    - {http: {paths: [{path: /other, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {namespace: rival, name: solver, creationTimestamp: "2025-03-01T00:00:00Z"}
spec:
  ingressClassName: kong
  rules:
    - {host: "shop.example.com", http: {paths: [{path: /.well-known/acme-challenge/token, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {namespace: rival, name: stream, creationTimestamp: "2025-03-01T00:00:00Z", annotations: {kubernetes.io/ingress.class: kong}}
spec:
  rules:
    - {host: shop.example.com, port: 9443, backend: {serviceName: web, servicePort: 80}}
    - {port: 9000, backend: {serviceName: web, servicePort: 80}}
---
apiVersion: v1
kind: Service
metadata: {namespace: platform, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: platform, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Service
metadata: {namespace: shop, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: shop, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.2]}]
---
apiVersion: v1
kind: Secret
metadata: {namespace: shop, name: tls}
stringData: {tls.crt: {{cert "shop.example.com"}}, tls.key: {{key "shop.example.com"}}}
---
apiVersion: v1
kind: Service
metadata: {namespace: rival, name: web}
spec: {ports: [{port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {namespace: rival, name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Secret
metadata: {namespace: rival, name: tls}
stringData: {tls.crt: {{cert "*.example.com"}}, tls.key: {{key "*.example.com"}}}
