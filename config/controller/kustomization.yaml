# The controller alone, without its permissions or a Kong.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - service_account.yaml
  - deployment.yaml
  - metrics_service.yaml
  - disruption_budget.yaml
  - ingress_class.yaml
