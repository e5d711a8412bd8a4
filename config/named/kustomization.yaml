# Takes away the right to read every Secret and ConfigMap, for config/default.
# The output of `refgate rbac -A` then grants the referenced ones by name.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
patches:
  - target: {kind: ClusterRole, name: refgate}
    patch: |
      - {op: test, path: /rules/0/resources, value: [configmaps, namespaces, secrets]}
      - {op: replace, path: /rules/0/resources, value: [namespaces]}
  - patch: |
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: refgate, namespace: refgate}
      spec:
        template:
          spec:
            containers:
              - name: refgate
                env:
                  - {name: CONTROLLER_SECRET_WATCH, value: named}
                  # Each name has a watch, which costs about 25 KB. These two make room for
                  # the 10,000 names of CONTROLLER_MAX_REFERENCES. With more than about
                  # a thousand names, raise the memory request as well.
                  - {name: GOMEMLIMIT, value: 400MiB}
                resources:
                  limits: {memory: 448Mi}
