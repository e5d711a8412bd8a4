# Every field of KongPlugin and KongClusterPlugin, and every way to bind one.
{{ use "service" "web" }}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: limit, annotations: {konghq.com/tags: quota}}
plugin: rate-limiting
config: {minute: 5, policy: local}
instance_name: limit
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: dormant}
plugin: cors
disabled: true
protocols: [https, grpcs]
consumerRef: unused
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: nulls}
plugin: key-auth
config: {anonymous: null, key_names: [b, a]}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: from-yaml}
plugin: key-auth
configFrom: {secretKeyRef: {name: settings, key: yaml}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: from-json}
plugin: acl
configFrom: {secretKeyRef: {name: settings, key: json}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: patched}
plugin: request-transformer
config: {remove: {headers: [x-old]}}
configPatches:
  - {path: /add/headers, valueFrom: {secretKeyRef: {name: settings, key: headers}}}
  - {path: /http_method, valueFrom: {secretKeyRef: {name: settings, key: method}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: replaced}
plugin: acl
config: {deny: [all]}
configPatches: [{path: "", valueFrom: {secretKeyRef: {name: settings, key: json}}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: vaulted}
plugin: response-transformer
config: {remove: {json: ["{vault://plain/field}"]}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: paired}
plugin: rate-limiting
config: {second: 1}
instance_name: paired
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: personal}
plugin: response-transformer
config: {add: {headers: ["x-tier:gold"]}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: shadow}
plugin: request-termination
config: {status_code: 418}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: idle}
plugin: cors
---
apiVersion: v1
kind: Secret
metadata: {name: settings}
stringData: {yaml: "key_names: [token]", json: '{"allow": ["staff"]}', headers: '["x-key:1"]', method: '"PUT"'}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: shadow, annotations: {kubernetes.io/ingress.class: kong}}
plugin: request-termination
config: {status_code: 410}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: shared, annotations: {kubernetes.io/ingress.class: kong}}
plugin: ip-restriction
config: {allow: [10.0.0.0/8]}
instance_name: shared
consumerRef: unused
protocols: [http]
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: shared-from, annotations: {kubernetes.io/ingress.class: kong}}
plugin: key-auth
configFrom: {secretKeyRef: {namespace: plugins, name: settings, key: yaml}}
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: shared-patch, annotations: {kubernetes.io/ingress.class: kong}}
plugin: request-transformer
disabled: true
configPatches: [{path: /add/headers, valueFrom: {secretKeyRef: {namespace: plugins, name: settings, key: headers}}}]
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: everywhere, annotations: {kubernetes.io/ingress.class: kong}, labels: {global: "true"}}
plugin: prometheus
instance_name: everywhere
---
apiVersion: configuration.konghq.com/v1
kind: KongClusterPlugin
metadata: {name: elsewhere, annotations: {kubernetes.io/ingress.class: other}, labels: {global: "true"}}
plugin: correlation-id
{{ use "ingress" "inline" `konghq.com/plugins: "limit, dormant, nulls, vaulted"` }}
{{ use "ingress" "secret" `konghq.com/plugins: "from-yaml,from-json,patched"` }}
{{ use "ingress" "replaced" `konghq.com/plugins: "replaced,shadow"` }}
{{ use "ingress" "cluster" `konghq.com/plugins: "shared,shared-from,shared-patch"` }}
{{ use "routed" "guarded" `konghq.com/plugins: "limit"` }}
{{ use "ingress" "paired" `konghq.com/plugins: "paired"` }}
{{ use "routed" "paired-service" `konghq.com/plugins: "paired"` }}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: paula, annotations: {kubernetes.io/ingress.class: kong, konghq.com/plugins: "paired,personal"}}
username: paula
---
apiVersion: gateway.networking.k8s.io/v1beta1
kind: ReferenceGrant
metadata: {name: lend}
spec:
  from: [{group: networking.k8s.io, kind: Ingress, namespace: plugins-broken}, {group: gateway.networking.k8s.io, kind: HTTPRoute, namespace: http-filters}]
  to: [{group: configuration.konghq.com, kind: KongPlugin, name: nulls}]
