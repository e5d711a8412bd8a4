# Once the class of another Kong is the default, the objects that name no class are that one's, and get no finding.
flavors: [expressions]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: classless}
username: classless
credentials: [key]
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: classless, labels: {global: "true"}}
plugin: key-auth
--- # then
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: internal, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec: {controller: ingress-controllers.konghq.com/kong}
