# Every field of TCPIngress and UDPIngress.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
{{ use "service" "shared" }}
{{ use "tls" "stream" }}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: allow}
plugin: ip-restriction
config: {allow: [10.0.0.0/8]}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {name: db, annotations: {kubernetes.io/ingress.class: kong, konghq.com/tags: data, konghq.com/plugins: "allow"}}
spec:
  tls: [{hosts: [db.example.com], secretName: stream}]
  rules:
    - {port: 9001, backend: {serviceName: web, servicePort: 80}}
    - {port: 9444, host: db.example.com, backend: {serviceName: api, servicePort: 80}}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {name: passthrough, annotations: {kubernetes.io/ingress.class: kong, konghq.com/protocols: tls_passthrough}}
spec: {rules: [{port: 9444, host: through.example.com, backend: {serviceName: api, servicePort: 80}}]}
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {name: beside-http, annotations: {kubernetes.io/ingress.class: kong}}
spec: {rules: [{port: 9002, backend: {serviceName: shared, servicePort: 80}}]}
{{ use "ingress" "beside-tcp" "" "shared" }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: UDPIngress
metadata: {name: dns, annotations: {kubernetes.io/ingress.class: kong}}
spec: {rules: [{port: 9054, backend: {serviceName: web, servicePort: 53}}]}
