# Turns the admission webhook on. The overlay that uses this component supplies
# the Secret refgate-webhook and the caBundle; docs/install.md shows how.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - service.yaml
  - configuration.yaml
patches:
  - path: deployment.yaml
