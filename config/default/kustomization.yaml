# Refgate and Kong in the namespace refgate, serving the whole cluster.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: refgate
resources:
  - namespace.yaml
  - ../crd
  - ../rbac
  - ../user-roles
  - ../controller
  - ../kong
