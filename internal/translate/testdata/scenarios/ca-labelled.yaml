# Labelled CAs need no referrer. Each must have an id and exactly one valid CA, and the oldest has a
# disputed id.
---
apiVersion: v1
kind: Secret
metadata:
  name: first
  creationTimestamp: "2025-01-01T00:00:00Z"
  labels: {konghq.com/ca-cert: "true"}
stringData:
  id: "00000000-0000-4000-8000-000000000001\n"
  cert: {{ca "one"}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: second
  labels: {konghq.com/ca-cert: "true"}
data:
  id: 00000000-0000-4000-8000-000000000002
  ca.crt: {{ca "two"}}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: same-id
  creationTimestamp: "2025-01-02T00:00:00Z"
  labels: {konghq.com/ca-cert: "true"}
data:
  id: 00000000-0000-4000-8000-000000000001
  cert: {{ca "three"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: no-id
  labels: {konghq.com/ca-cert: "true"}
stringData:
  cert: {{ca "one"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: expired
  labels: {konghq.com/ca-cert: "true"}
stringData:
  id: 00000000-0000-4000-8000-000000000003
  cert: {{expiredCA "old"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: leaf
  labels: {konghq.com/ca-cert: "true"}
stringData:
  id: 00000000-0000-4000-8000-000000000004
  cert: {{cert "one"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: bundle
  labels: {konghq.com/ca-cert: "true"}
stringData:
  id: 00000000-0000-4000-8000-000000000005
  cert: {{ca "one" "two"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: unlabelled
stringData:
  id: 00000000-0000-4000-8000-000000000006
  cert: {{ca "one"}}
