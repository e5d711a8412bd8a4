# Has the Prometheus Operator scrape Refgate, for config/default or config/namespaced.
# The operator's CRDs must be installed first.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - pod_monitor.yaml
