# Path types, hosts, and how rules are grouped into routes.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: types}
spec:
  ingressClassName: kong
  rules:
    - host: prefix.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /a, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /b/, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /c/d, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
    - host: exact.example.com
      http:
        paths:
          - {path: /a, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /b/, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
    - host: specific.example.com
      http:
        paths:
          - {path: /a, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /b//c, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
    - host: empty.example.com
      http:
        paths:
          - {path: "", pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
    - host: regex.example.com
      http:
        paths:
          - {path: '/~/a/(\d+)$', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
    - host: "*.wild.example.com"
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
    - http:
        paths:
          - {path: /hostless, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: grouped}
spec:
  ingressClassName: kong
  rules:
    - host: grouped.example.com
      http:
        paths:
          - {path: /a, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /b, pathType: Exact, backend: {service: {name: api, port: {number: 80}}}}
          - {path: /c, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /d, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
    - host: grouped.example.com
      http:
        paths:
          - {path: /e, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: punctuation}
spec:
  ingressClassName: kong
  rules:
    - host: punctuation.example.com
      http:
        paths:
          - {path: /v1.0, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /a+b, pathType: Exact, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: regex-prefix, annotations: {konghq.com/regex-prefix: /@}}
spec:
  ingressClassName: kong
  rules:
    - host: regex-prefix.example.com
      http:
        paths:
          - {path: '/@/a/[0-9]+', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /~user, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: rewrite, annotations: {konghq.com/rewrite: '/new/$1/\$'}}
spec:
  ingressClassName: kong
  rules:
    - host: rewrite.example.com
      http:
        paths:
          - {path: '/~/old/(.*)', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: fallback, annotations: {konghq.com/strip-path: "true"}}
spec:
  ingressClassName: kong
  defaultBackend: {service: {name: fallback, port: {number: 80}}}
{{ use "service" "fallback" }}
