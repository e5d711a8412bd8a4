# TLS Secrets of Ingresses.
{{ use "service" "web" }}
{{ use "tls" "one" `konghq.com/tags: public` }}
{{ use "tls" "two" }}
{{ use "tls" "rescue" }}
---
apiVersion: v1
kind: Secret
metadata: {name: junk}
stringData: {tls.crt: junk, tls.key: junk}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: a-both}
spec:
  ingressClassName: kong
  tls: [{hosts: [one.example.com, "*.one.example.com"], secretName: one}, {hosts: [two.example.com], secretName: two}, {secretName: rescue}]
  rules:
    - host: one.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
    - host: two.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: b-loser}
spec:
  ingressClassName: kong
  tls: [{hosts: [one.example.com, three.example.com], secretName: two}]
  rules:
    - host: three.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: c-absent}
spec:
  ingressClassName: kong
  tls: [{hosts: [rescued.example.com], secretName: absent}, {hosts: [junk.example.com], secretName: junk}]
  rules:
    - host: junk.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: d-rescuer}
spec:
  ingressClassName: kong
  tls: [{hosts: [rescued.example.com], secretName: rescue}]
  rules:
    - host: rescued.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
