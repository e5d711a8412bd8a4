# What the routes of every set refer to. The requests carry the consumer's key and come from loopback, so they pass the guards.
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge, namespace: infra}
spec:
  gatewayClassName: kong
  listeners: [{name: http, protocol: HTTP, port: 80, allowedRoutes: {namespaces: {from: All}}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: key-auth, annotations: {kubernetes.io/ingress.class: kong}}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: ip-restriction, annotations: {kubernetes.io/ingress.class: kong}}
plugin: ip-restriction
config: {allow: [127.0.0.0/8]}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: visitor, namespace: infra, annotations: {kubernetes.io/ingress.class: kong}}
username: visitor
credentials: [visitor]
---
apiVersion: v1
kind: Secret
metadata: {name: visitor, namespace: infra, labels: {konghq.com/credential: key-auth}}
stringData: {key: visitor}
---
apiVersion: v1
kind: Service
metadata: {name: one, namespace: blue}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: one, namespace: blue, labels: {kubernetes.io/service-name: one}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Service
metadata: {name: two, namespace: blue}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: two, namespace: blue, labels: {kubernetes.io/service-name: two}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.2]}]
---
apiVersion: v1
kind: Service
metadata: {name: three, namespace: blue}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: three, namespace: blue, labels: {kubernetes.io/service-name: three}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.3]}]
---
apiVersion: v1
kind: Service
metadata: {name: one, namespace: green}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: one, namespace: green, labels: {kubernetes.io/service-name: one}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.4]}]
---
apiVersion: v1
kind: Service
metadata: {name: two, namespace: green}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: two, namespace: green, labels: {kubernetes.io/service-name: two}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.5]}]
---
apiVersion: v1
kind: Service
metadata: {name: three, namespace: green}
spec: {ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: three, namespace: green, labels: {kubernetes.io/service-name: three}}
addressType: IPv4
ports: [{name: http, port: 8080}, {name: grpc, port: 9090}]
endpoints: [{addresses: [192.0.2.6]}]
