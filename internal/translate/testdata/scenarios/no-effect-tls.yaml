# A tls entry with a Secret needs hosts, and a certificate should cover its hosts. A wildcard stands for one label.
# A wildcard listener needs only some name below it.
flavors: [expressions]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  ingressClassName: kong
  tls:
    - {secretName: shop}
    - {hosts: [bare.example.com]}
    - {secretName: wild, hosts: [a.example.com, "*.example.com", example.com, a.b.example.com]}
    - {secretName: shop, hosts: [shop.example.org, "*.example.net"]}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {name: db, annotations: {kubernetes.io/ingress.class: kong}}
spec: {tls: [{secretName: shop}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: any, protocol: HTTPS, port: 443, tls: {certificateRefs: [{name: shop}]}}
    - {name: covered, protocol: HTTPS, port: 443, hostname: b.example.com, tls: {certificateRefs: [{name: wild}]}}
    - {name: second, protocol: HTTPS, port: 443, hostname: c.example.com, tls: {certificateRefs: [{name: shop}, {name: wild}]}}
    - {name: some, protocol: HTTPS, port: 443, hostname: "*.example.org", tls: {certificateRefs: [{name: wild}, {name: shop}]}}
    - {name: none, protocol: HTTPS, port: 443, hostname: "*.example.test", tls: {certificateRefs: [{name: wild}]}}
---
apiVersion: v1
kind: Secret
metadata: {name: wild}
stringData:
  tls.crt: {{issued "*.example.com" "root"}}
  tls.key: {{key "*.example.com"}}
---
apiVersion: v1
kind: Secret
metadata: {name: shop}
stringData:
  tls.crt: {{issued "Shop.example.org" "root"}}
  tls.key: {{key "Shop.example.org"}}
