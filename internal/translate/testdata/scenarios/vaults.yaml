# The oldest vault has a disputed prefix.
---
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata:
  name: first
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec: {backend: env, prefix: my-env, description: Variables, config: {prefix: APP_}}
---
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata:
  name: second
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
spec: {backend: env, prefix: my-env}
---
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata:
  name: reserved
  annotations:
    kubernetes.io/ingress.class: kong
spec: {backend: env, prefix: env}
