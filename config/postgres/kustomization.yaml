# Gives Kong a PostgreSQL of yours, for config/default or config/namespaced. You supply
# the Secret kong-postgres, which says where it is; docs/install.md shows how.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - path: deployment.yaml
replacements:
  # The migrations run with the same variables as Kong.
  - source: {kind: Deployment, name: kong, fieldPath: "spec.template.spec.containers.[name=kong].env"}
    targets:
      - select: {kind: Deployment, name: kong}
        fieldPaths: ["spec.template.spec.initContainers.[name=migrations].env"]
        options: {create: true}
