apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: refgate-leader-election
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: refgate-leader-election
subjects:
  - kind: ServiceAccount
    name: refgate
    namespace: refgate
