# A consumer or global plugin that names no class is nobody's: it gets a finding, and its Secrets are not read.
# Those of another class or of Konnect get none, and neither does one that has been given a class since.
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
configFrom: {secretKeyRef: {namespace: default, name: key, key: config}}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: not-global}
plugin: key-auth
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: theirs, annotations: {kubernetes.io/ingress.class: other}}
username: theirs
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: konnect}
username: konnect
spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: cloud}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: repaired}
username: repaired
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: nginx, annotations: {ingressclass.kubernetes.io/is-default-class: "true"}}
spec: {controller: k8s.io/ingress-nginx}
--- # then
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: repaired, annotations: {kubernetes.io/ingress.class: kong}}
username: repaired
