# A certificate that is out of date gives way to a valid one for its host: a newer claim, a wildcard that covers
# it, or a listener's second certificate. It is served where it is all there is.
kong: {listeners: [{port: 443, tls: true}]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: older, creationTimestamp: "2025-01-01T00:00:00Z"}
spec:
  ingressClassName: kong
  tls:
    - {secretName: expired, hosts: [contested.example.com, alone.example.com, a.wild.example.com]}
    - {secretName: early, hosts: [early.example.com]}
    - {secretName: overdue, hosts: [overdue.example.com]}
    - {secretName: short-lived, hosts: [short.example.com]}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: newer, creationTimestamp: "2025-02-01T00:00:00Z"}
spec:
  ingressClassName: kong
  tls:
    - {secretName: contested, hosts: [contested.example.com]}
    - {secretName: early-rival, hosts: [early.example.com]}
    - {secretName: wildcard, hosts: ["*.wild.example.com"]}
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
  listeners: [{name: www, protocol: HTTPS, port: 443, hostname: www.example.com, tls: {certificateRefs: [{name: expired}, {name: www}]}}]
---
apiVersion: v1
kind: Secret
metadata: {name: expired}
stringData: {tls.crt: {{dated "*.example.com" -90 -1}}, tls.key: {{key "*.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: early}
stringData: {tls.crt: {{dated "early.example.com" 1 90}}, tls.key: {{key "early.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: overdue}
stringData: {tls.crt: {{dated "overdue.example.com" -85 5}}, tls.key: {{key "overdue.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: short-lived}
stringData: {tls.crt: {{dated "short.example.com" -4 2}}, tls.key: {{key "short.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: contested}
stringData: {tls.crt: {{cert "contested.example.com"}}, tls.key: {{key "contested.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: early-rival}
stringData: {tls.crt: {{cert "early.example.com"}}, tls.key: {{key "early.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: wildcard}
stringData: {tls.crt: {{cert "*.wild.example.com"}}, tls.key: {{key "*.wild.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: www}
stringData: {tls.crt: {{cert "www.example.com"}}, tls.key: {{key "www.example.com"}}}
