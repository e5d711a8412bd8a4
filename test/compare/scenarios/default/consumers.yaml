# Every field of KongConsumer and KongVault, and every key of every credential.
---
apiVersion: v1
kind: Secret
metadata: {name: key, labels: {konghq.com/credential: key-auth}, annotations: {konghq.com/tags: issued}}
stringData: {key: alice-key, ttl: "3600", id: 55555555-5555-4555-8555-555555555555, ignored: x}
---
apiVersion: v1
kind: Secret
metadata: {name: basic, labels: {konghq.com/credential: basic-auth}}
stringData: {username: alice, password: sesame}
---
apiVersion: v1
kind: Secret
metadata: {name: hmac, labels: {konghq.com/credential: hmac-auth}}
stringData: {username: alice, secret: sesame}
---
apiVersion: v1
kind: Secret
metadata: {name: jwt, labels: {konghq.com/credential: jwt}}
stringData: {key: issuer, secret: sesame}
---
apiVersion: v1
kind: Secret
metadata: {name: jwt-es, labels: {konghq.com/credential: jwt}}
stringData: {key: signer, algorithm: ES256, rsa_public_key: {{ publicKey "signer" }}, secret: unused}
---
apiVersion: v1
kind: Secret
metadata: {name: oauth, labels: {konghq.com/credential: oauth2}}
stringData: {name: app, client_id: app, client_secret: sesame, redirect_uris: "https://a.example.com/cb,https://b.example.com/cb", hash_secret: "false", client_type: public}
---
apiVersion: v1
kind: Secret
metadata: {name: staff, labels: {konghq.com/credential: acl}}
stringData: {group: staff}
---
apiVersion: v1
kind: Secret
metadata: {name: newline, labels: {konghq.com/credential: key-auth}}
stringData: {key: "echoed\n"}
---
apiVersion: v1
kind: Secret
metadata: {name: copy-a, labels: {konghq.com/credential: key-auth}}
stringData: {key: copied}
---
apiVersion: v1
kind: Secret
metadata: {name: copy-b, labels: {konghq.com/credential: key-auth}}
stringData: {key: copied}
---
apiVersion: v1
kind: Secret
metadata: {name: unlabelled}
stringData: {kongCredType: key-auth, key: legacy}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: alice, annotations: {kubernetes.io/ingress.class: kong, konghq.com/tags: vip}}
username: alice
custom_id: a-1
credentials: [key, basic, hmac, jwt, jwt-es, oauth, staff]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: bob, annotations: {kubernetes.io/ingress.class: kong}}
custom_id: b-1
credentials: [staff]
spec: {tags: [unread], controlPlaneRef: {type: kic}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: carol, annotations: {kubernetes.io/ingress.class: kong}}
username: carol
credentials: [absent, unlabelled, newline]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: dave, annotations: {kubernetes.io/ingress.class: kong}}
username: dave
credentials: [copy-a]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: erin, annotations: {kubernetes.io/ingress.class: kong}}
username: erin
credentials: [copy-b]
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: konnect, annotations: {kubernetes.io/ingress.class: kong}}
username: konnect
spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: cp}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: classless}
username: classless
---
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata: {name: plain, annotations: {kubernetes.io/ingress.class: kong, konghq.com/tags: env}}
spec: {backend: env, prefix: plain, description: From the environment, config: {prefix: APP_}, tags: [unread]}
---
apiVersion: configuration.konghq.com/v1alpha1
kind: KongVault
metadata: {name: second, annotations: {kubernetes.io/ingress.class: kong}}
spec: {backend: env, prefix: plain}
