apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: refgate
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: refgate
subjects:
  - kind: ServiceAccount
    name: refgate
    namespace: refgate
