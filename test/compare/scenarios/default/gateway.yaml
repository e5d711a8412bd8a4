# Kong's Services, and the Gateway that the routes of the other scenarios attach to.
---
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec:
  ports:
    - {name: http, port: 80, targetPort: 8000}
    - {name: https, port: 443, targetPort: 8443}
    - {name: tcp, port: 9000}
    - {name: mapped, port: 5432, targetPort: 9003}
    - {name: tls, port: 9443}
    - {name: passthrough, port: 9445}
---
apiVersion: v1
kind: Service
metadata: {name: proxy-udp}
spec: {ports: [{name: udp, port: 9053, protocol: UDP}]}
{{ use "tls" "wildcard" }}
{{ use "tls" "terminated" }}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong, annotations: {konghq.com/gatewayclass-unmanaged: "true"}}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: shared, annotations: {konghq.com/publish-service: "gateway/proxy,gateway/proxy-udp"}}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, port: 80, protocol: HTTP, allowedRoutes: {namespaces: {from: All}}}
    - {name: https, port: 443, protocol: HTTPS, hostname: "*.routes.example", tls: {certificateRefs: [{name: wildcard}]}, allowedRoutes: {namespaces: {from: All}}}
    - {name: tcp, port: 9000, protocol: TCP, allowedRoutes: {namespaces: {from: All}}}
    - {name: mapped, port: 5432, protocol: TCP, allowedRoutes: {namespaces: {from: All}}}
    - {name: udp, port: 9053, protocol: UDP, allowedRoutes: {namespaces: {from: All}}}
    - {name: tls, port: 9443, protocol: TLS, hostname: terminated.example, tls: {certificateRefs: [{name: terminated}]}, allowedRoutes: {namespaces: {from: All}}}
    - {name: passthrough, port: 9445, protocol: TLS, tls: {mode: Passthrough}, allowedRoutes: {namespaces: {from: All}}}
