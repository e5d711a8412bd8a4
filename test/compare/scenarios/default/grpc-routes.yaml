# GRPCRoute.
{{ use "service" "web" }}
{{ use "service" "api" "" "{addresses: [192.0.2.11]}, {addresses: [192.0.2.12]}, {addresses: [192.0.2.13]}" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: methods}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: https}]
  hostnames: [methods.routes.example]
  rules:
    - matches: [{method: {service: shop.Cart, method: Add}}, {method: {service: shop.Stock}}]
      backendRefs: [{name: web, port: 80}]
    - matches: [{method: {method: Ping}, headers: [{name: x-team, value: red}]}]
      backendRefs: [{name: api, port: 80}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: GRPCRoute
metadata: {name: plain}
spec:
  parentRefs: [{namespace: gateway, name: shared, sectionName: http}]
  hostnames: [grpc.example]
  rules:
    - backendRefs: [{name: web, port: 80}]
