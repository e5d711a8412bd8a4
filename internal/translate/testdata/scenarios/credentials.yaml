# Every type of credential. A newline after a key or username is trimmed, and one after a password is
# kept.
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata:
  name: alice
  annotations:
    kubernetes.io/ingress.class: kong
username: alice
custom_id: a-1
credentials: [key, basic, hmac, jwt-hs, jwt-ed, oauth, group, same-group]
---
apiVersion: v1
kind: Secret
metadata:
  name: key
  labels: {konghq.com/credential: key-auth}
  annotations:
    konghq.com/tags: mobile
stringData:
  key: "k1\n"
  ttl: "60"
  id: 00000000-0000-4000-8000-000000000001
---
apiVersion: v1
kind: Secret
metadata:
  name: basic
  labels: {konghq.com/credential: basic-auth}
stringData:
  username: "alice\r\n"
  password: "p1\n"
---
apiVersion: v1
kind: Secret
metadata:
  name: hmac
  labels: {konghq.com/credential: hmac-auth}
stringData:
  username: alice
  secret: s1
  unknown: ignored
---
apiVersion: v1
kind: Secret
metadata:
  name: jwt-hs
  labels: {konghq.com/credential: jwt}
stringData:
  key: iss-1
  secret: s2
---
apiVersion: v1
kind: Secret
metadata:
  name: jwt-ed
  labels: {konghq.com/credential: jwt}
stringData:
  key: iss-2
  algorithm: EdDSA
  rsa_public_key: {{publicKey "one"}}
---
apiVersion: v1
kind: Secret
metadata:
  name: oauth
  labels: {konghq.com/credential: oauth2}
stringData:
  name: app
  client_id: c1
  client_secret: s3
  redirect_uris: https://a.example.com/cb, https://b.example.com/cb
  hash_secret: "true"
  client_type: confidential
---
apiVersion: v1
kind: Secret
metadata:
  name: group
  labels: {konghq.com/credential: acl}
stringData:
  group: staff
---
apiVersion: v1
kind: Secret
metadata:
  name: same-group
  labels: {konghq.com/credential: acl}
stringData:
  group: staff
