# CAs, and TLS towards backends.
{{ use "tls" "client" }}
---
apiVersion: v1
kind: Secret
metadata: {name: root, labels: {konghq.com/ca-cert: "true"}, annotations: {konghq.com/tags: trusted}}
stringData: {id: 11111111-1111-4111-8111-111111111111, cert: {{ ca "root" }}}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: bundle, labels: {konghq.com/ca-cert: "true", konghq.com/configmap: "true"}}
data: {id: 22222222-2222-4222-8222-222222222222, ca.crt: {{ ca "bundle" }}}
---
apiVersion: v1
kind: Secret
metadata: {name: unused, labels: {konghq.com/ca-cert: "true"}}
stringData: {id: 33333333-3333-4333-8333-333333333333, ca.crt: {{ ca "unused" }}}
---
apiVersion: v1
kind: Secret
metadata: {name: no-id, labels: {konghq.com/ca-cert: "true"}}
stringData: {cert: {{ ca "no-id" }}}
---
apiVersion: v1
kind: Secret
metadata: {name: not-a-ca, labels: {konghq.com/ca-cert: "true"}}
stringData: {id: 44444444-4444-4444-8444-444444444444, cert: {{ cert "client" }}}
{{ use "routed" "mutual" `konghq.com/protocol: https, konghq.com/client-cert: client` }}
{{ use "routed" "verified" `konghq.com/protocol: https, konghq.com/tls-verify: "true", konghq.com/tls-verify-depth: "3", konghq.com/ca-certificates-secrets: root, konghq.com/ca-certificates-configmaps: bundle` }}
{{ use "routed" "unverified" `konghq.com/protocol: https, konghq.com/tls-verify: "false"` }}
{{ use "routed" "no-client" `konghq.com/protocol: https, konghq.com/client-cert: absent` }}
{{ use "routed" "no-ca" `konghq.com/protocol: https, konghq.com/tls-verify: "true", konghq.com/ca-certificates-secrets: absent` }}
{{ use "routed" "plain" `konghq.com/client-cert: client` }}
