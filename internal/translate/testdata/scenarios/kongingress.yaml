# A KongIngress sets the upstream. The Service's annotation and its KongUpstreamPolicy override what they set.
flavors: [traditional_compatible]
setAside: [KongIngress default/refused]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
spec:
  ingressClassName: kong
  rules:
    - http:
        paths:
          - {pathType: Prefix, path: /plain, backend: {service: {name: plain, port: {number: 80}}}}
          - {pathType: Prefix, path: /overridden, backend: {service: {name: overridden, port: {number: 80}}}}
          - {pathType: Prefix, path: /absent, backend: {service: {name: absent, port: {number: 80}}}}
          - {pathType: Prefix, path: /refused, backend: {service: {name: refused, port: {number: 80}}}}
---
apiVersion: v1
kind: Service
metadata:
  name: plain
  annotations:
    konghq.com/override: full
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: overridden
  annotations:
    konghq.com/override: full
    konghq.com/host-header: annotation.example.com
    konghq.com/upstream-policy: policy
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: absent
  annotations:
    konghq.com/override: absent
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata:
  name: refused
  annotations:
    konghq.com/override: refused
spec: {ports: [{port: 80}]}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata:
  name: full
upstream:
  algorithm: consistent-hashing
  slots: 100
  host_header: override.example.com
  hash_on: header
  hash_on_header: x-user
  hash_fallback: query_arg
  hash_fallback_query_arg: user
  healthchecks:
    threshold: 12.5
    active: {type: http, http_path: /health, healthy: {interval: 5, successes: 2}, unhealthy: {interval: 5, http_failures: 3}}
    passive: {unhealthy: {timeouts: 4}}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata:
  name: refused
upstream: {hash_on: header}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata:
  name: policy
spec:
  algorithm: consistent-hashing
  hashOn: {input: ip}
