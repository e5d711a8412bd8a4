# How backends become targets.
{{ use "service" "web" "" "{addresses: [192.0.2.1], conditions: {ready: true}}, {addresses: [192.0.2.2], conditions: {ready: false}}, {addresses: [192.0.2.3], conditions: {ready: false, serving: true, terminating: true}}, {addresses: [192.0.2.4, 192.0.2.5]}" }}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web-again, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web-v6, labels: {kubernetes.io/service-name: web}}
addressType: IPv6
ports: [{name: http, port: 8080}]
endpoints: [{addresses: ["2001:db8::1"]}]
---
apiVersion: v1
kind: Service
metadata: {name: external}
spec: {type: ExternalName, externalName: backend.example.net}
---
apiVersion: v1
kind: Service
metadata: {name: empty}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: named-target}
spec: {ports: [{port: 81, targetPort: app}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: named-target, labels: {kubernetes.io/service-name: named-target}}
addressType: IPv4
ports: [{port: 3000}]
endpoints: [{addresses: [192.0.2.9]}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: all}
spec:
  ingressClassName: kong
  rules:
    - host: endpoints.example.com
      http:
        paths:
          - {path: /web, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /external, pathType: Prefix, backend: {service: {name: external, port: {number: 8443}}}}
          - {path: /empty, pathType: Prefix, backend: {service: {name: empty, port: {number: 80}}}}
          - {path: /named, pathType: Prefix, backend: {service: {name: named-target, port: {name: app}}}}
          - {path: /absent, pathType: Prefix, backend: {service: {name: absent, port: {number: 80}}}}
          - {path: /no-port, pathType: Prefix, backend: {service: {name: web, port: {number: 99}}}}
          - {path: /no-name, pathType: Prefix, backend: {service: {name: web, port: {name: nothing}}}}
