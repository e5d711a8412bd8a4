# Roles for people, which Kubernetes adds to its own admin, edit and view. They are not in
# ../rbac, because config/namespaced turns every ClusterRole there into a Role.
#
# These are left out on purpose:
# - KongClusterPlugin and KongVault, which apply to all namespaces. A KongClusterPlugin can
#   also use any namespace's Secrets, and edit is often bound in the whole cluster.
# - Writing IngressClassParameters, which have a namespace but apply to a whole class.
# - The status of each kind, which is the controller's to write.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - edit_role.yaml
  - view_role.yaml
