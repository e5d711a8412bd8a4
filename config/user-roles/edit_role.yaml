# A plugin can run Lua in a Kong that all namespaces share, and a consumer can authenticate on
# any of its routes: see docs/security.md. To choose who may do that, remove the two
# aggregate-to labels and bind this role yourself.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: refgate-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: [configuration.konghq.com]
    resources: [kongconsumers, kongplugins, kongupstreampolicies]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
