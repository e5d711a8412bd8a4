# Held in the controller's own namespace. One Lease elects the leader, and others record the open Warning Events and the owners of hosts.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: refgate-leader-election
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get, create, update]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
