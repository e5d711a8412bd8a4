# Plugins that cannot be had, and one that another namespace grants.
{{ use "service" "web" }}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: no-secret}
plugin: key-auth
configFrom: {secretKeyRef: {name: absent, key: config}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: no-log}
plugin: http-log
configFrom: {secretKeyRef: {name: absent, key: config}}
{{ use "ingress" "absent" `konghq.com/plugins: "absent"` }}
{{ use "ingress" "no-secret" `konghq.com/plugins: "no-secret"` }}
{{ use "ingress" "no-log" `konghq.com/plugins: "no-log"` }}
{{ use "ingress" "granted" `konghq.com/plugins: "plugins:nulls"` }}
{{ use "ingress" "not-granted" `konghq.com/plugins: "plugins:from-yaml"` }}
