# Kong Gateway without a database, for Refgate to configure.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - deployment.yaml
  - services.yaml
  - disruption_budget.yaml
  - network_policy.yaml
