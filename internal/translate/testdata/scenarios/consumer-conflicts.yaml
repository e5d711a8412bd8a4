# The oldest claim to a key, username or custom_id wins. A claim is as old as the newer of its
# consumer and its Secret.
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: owner
  creationTimestamp: "2025-01-02T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
username: owner
custom_id: c-1
credentials: [key]
---
apiVersion: v1
kind: Secret
metadata:
  name: key
  creationTimestamp: "2025-01-02T00:00:00Z"
  labels: {konghq.com/credential: key-auth}
stringData:
  key: shared
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: copier
  namespace: other
  creationTimestamp: "2025-01-01T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
username: copier
credentials: [copy, own]
---
apiVersion: v1
kind: Secret
metadata:
  name: copy
  namespace: other
  creationTimestamp: "2025-01-09T00:00:00Z"
  labels: {konghq.com/credential: key-auth}
stringData:
  key: shared
---
apiVersion: v1
kind: Secret
metadata:
  name: own
  namespace: other
  labels: {konghq.com/credential: key-auth}
stringData:
  key: own
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: same-name
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
username: owner
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: same-id
  creationTimestamp: "2025-01-03T00:00:00Z"
  annotations:
    kubernetes.io/ingress.class: kong
username: third
custom_id: c-1
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: konnect
  annotations:
    kubernetes.io/ingress.class: kong
username: konnect
spec: {controlPlaneRef: {type: konnectID, konnectID: x}}
credentials: [never-fetched]
