# A bad credential gets a message that says what to change, and the consumer's others work.
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations:
    kubernetes.io/ingress.class: kong
username: alice
credentials: [absent, legacy, unknown, unlabelled, no-password, bad-algorithm, no-public-key, bad-id, good]
---
apiVersion: v1
kind: Secret
metadata:
  name: legacy
stringData:
  kongCredType: key-auth
  key: k
---
apiVersion: v1
kind: Secret
metadata:
  name: unknown
  labels: {konghq.com/credential: api-key}
stringData:
  key: k
---
apiVersion: v1
kind: Secret
metadata:
  name: unlabelled
stringData:
  key: k
---
apiVersion: v1
kind: Secret
metadata:
  name: no-password
  labels: {konghq.com/credential: basic-auth}
stringData:
  username: u
---
apiVersion: v1
kind: Secret
metadata:
  name: bad-algorithm
  labels: {konghq.com/credential: jwt}
stringData:
  key: k
  algorithm: none
---
apiVersion: v1
kind: Secret
metadata:
  name: no-public-key
  labels: {konghq.com/credential: jwt}
stringData:
  key: k
  algorithm: RS256
---
apiVersion: v1
kind: Secret
metadata:
  name: bad-id
  labels: {konghq.com/credential: key-auth}
stringData:
  key: k
  id: "1"
---
apiVersion: v1
kind: Secret
metadata:
  name: good
  labels: {konghq.com/credential: key-auth}
stringData:
  key: k1
  ttl: soon
