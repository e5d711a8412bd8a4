# The ClusterRole of ../../rbac as a Role, so that the two cannot drift apart.
# In a Role, its rules for cluster-scoped kinds grant nothing.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - ../../rbac
patches:
  - target:
      name: refgate-leader-election
    patch: |-
      $patch: delete
      kind: Role
      metadata:
        name: refgate-leader-election
  - target:
      kind: ClusterRole
    patch: |-
      - {op: replace, path: /kind, value: Role}
  - target:
      kind: ClusterRoleBinding
    patch: |-
      - {op: replace, path: /kind, value: RoleBinding}
      - {op: replace, path: /roleRef/kind, value: Role}
