# A route hears of a port that has no ready endpoint, and of an ExternalName's targetPort. It does not hear of a Service
# that has not been created yet, one that is reached by its DNS name, or one that a plugin answers for.
flavors: [expressions]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web}
spec:
  ingressClassName: kong
  rules:
    - host: web.example.com
      http:
        paths:
          - {pathType: Prefix, path: /empty, backend: {service: {name: empty, port: {number: 80}}}}
          - {pathType: Prefix, path: /half, backend: {service: {name: half, port: {number: 80}}}}
          - {pathType: Prefix, path: /metrics, backend: {service: {name: half, port: {number: 81}}}}
          - {pathType: Prefix, path: /unborn, backend: {service: {name: unborn, port: {number: 80}}}}
          - {pathType: Prefix, path: /mesh, backend: {service: {name: mesh, port: {number: 80}}}}
          - {pathType: Prefix, path: /external, backend: {service: {name: external, port: {number: 80}}}}
          - {pathType: Prefix, path: /same-port, backend: {service: {name: external, port: {number: 443}}}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: maintenance, annotations: {konghq.com/plugins: sorry}}
spec:
  ingressClassName: kong
  rules:
    - host: maintenance.example.com
      http:
        paths:
          - {pathType: Prefix, path: /empty, backend: {service: {name: empty, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: sorry}
plugin: request-termination
---
apiVersion: configuration.konghq.com/v1beta1
kind: TCPIngress
metadata: {name: db, annotations: {kubernetes.io/ingress.class: kong}}
spec: {rules: [{port: 9000, backend: {serviceName: empty, servicePort: 80}}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: team}
spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata: {name: shop, namespace: team}
spec:
  parentRefs: [{name: edge}]
  hostnames: [shop.example.com]
  rules:
    - backendRefs:
        - {name: empty, namespace: default, port: 80}
        - {name: external, namespace: default, port: 80}
        - {name: half, namespace: default, port: 81, weight: 0}
---
apiVersion: gateway.networking.k8s.io/v1
kind: ReferenceGrant
metadata: {name: team}
spec:
  from: [{group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: team}]
  to: [{group: "", kind: Service}]
---
apiVersion: v1
kind: Service
metadata: {name: empty, creationTimestamp: "2025-01-01T00:00:00Z"}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: half}
spec: {ports: [{name: http, port: 80}, {name: metrics, port: 81, targetPort: mistyped}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: half, labels: {kubernetes.io/service-name: half}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Service
metadata: {name: unborn}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: mesh, creationTimestamp: "2025-01-01T00:00:00Z", annotations: {ingress.kubernetes.io/service-upstream: "true"}}
spec: {ports: [{port: 80}]}
---
apiVersion: v1
kind: Service
metadata: {name: external, creationTimestamp: "2025-01-01T00:00:00Z"}
spec:
  type: ExternalName
  externalName: 192.0.2.9
  ports: [{name: http, port: 80, targetPort: 8080}, {name: https, port: 443, targetPort: 443}]
