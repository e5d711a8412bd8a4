# A challenge is reached whatever else its host has, and whatever the Ingress that it was added to asks for.
flavors: [traditional, traditional_compatible, expressions]
options: {withholdWithoutCertificate: true}
requests:
  - {url: "http://regex.example.com/.well-known/acme-challenge/Tok-en_1", want: {backend: solver}}
  - {url: "http://regex.example.com/.well-known/acme-challenge/Tok-en_1", headers: {x-any: one}, want: {backend: solver}}
  - {url: "http://secure.example.com/.well-known/acme-challenge/Tok-en_1", want: {backend: solver}}
  - {url: "http://secure.example.com/", want: {status: 426}}
  - {url: "http://edited.example.com/.well-known/acme-challenge/Tok-en_1", want: {backend: solver, path: /.well-known/acme-challenge/Tok-en_1}}
  - {url: "https://edited.example.com/", method: POST, want: {status: 503}}
  # The folder is taken out of the route that has the rest of the site.
  - {url: "http://folder.example.com/.well-known/acme-challenge/Tok-en_1", want: {backend: web}}
  - {url: "https://folder.example.com/", want: {status: 503}}
  # With its path stripped, it would open all of the backend.
  - {url: "http://stripped.example.com/.well-known/acme-challenge/Tok-en_1", want: {status: 426}}
  - {url: "http://guarded.example.com/.well-known/acme-challenge/Tok-en_1", want: {status: 401}}
---
{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {name: auth}, plugin: key-auth}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: regex
  annotations: {konghq.com/regex-priority: "2000", konghq.com/methods: GET}
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/.*, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: header
  annotations: {konghq.com/headers.x-any: one}
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: secure
  annotations: {konghq.com/protocols: https, konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: secure.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: solver
spec:
  ingressClassName: kong
  rules:
    - host: regex.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
    - host: secure.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: edited
  annotations: {konghq.com/protocols: https, konghq.com/methods: POST, konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  tls: [{secretName: absent, hosts: [edited.example.com]}]
  rules:
    - host: edited.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: folder
spec:
  ingressClassName: kong
  tls: [{secretName: absent, hosts: [folder.example.com]}]
  rules:
    - host: folder.example.com
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
          - {pathType: Prefix, path: /.well-known/acme-challenge, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: stripped
  annotations: {konghq.com/protocols: https, konghq.com/strip-path: "true"}
spec:
  ingressClassName: kong
  rules:
    - host: stripped.example.com
      http:
        paths:
          - {pathType: Prefix, path: /.well-known/acme-challenge, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: guarded
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: guarded.example.com
      http:
        paths:
          - {pathType: Exact, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
---
{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
{apiVersion: v1, kind: Service, metadata: {name: solver}, spec: {ports: [{port: 80}]}}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: solver, labels: {kubernetes.io/service-name: solver}}
addressType: IPv4
ports: [{port: 8080}]
endpoints: [{addresses: [192.0.2.2]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wildcard-solver
spec:
  ingressClassName: kong
  rules:
    - host: "*.wild.test"
      http:
        paths:
          - {pathType: Exact, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: below-wildcard
spec:
  ingressClassName: kong
  rules:
    - host: a.wild.test
      http:
        paths:
          - {pathType: Prefix, path: /, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: guarded-regex
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: suffix.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /~/.*/admin, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: beside-regex
spec:
  ingressClassName: kong
  rules:
    - host: suffix.example.com
      http:
        paths:
          - {pathType: ImplementationSpecific, path: /.well-known/acme-challenge/Tok-en_1, backend: {service: {name: solver, port: {number: 80}}}}
