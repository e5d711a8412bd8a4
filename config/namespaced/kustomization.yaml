# The default install, limited to the namespaces default and refgate. For each
# further one, copy access/default and add its name to the variable below.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - cluster
  - access/default
  # Kong's Services are in the controller's own namespace.
  - access/refgate
patches:
  - patch: |-
      apiVersion: apps/v1
      kind: Deployment
      metadata:
        name: refgate
        namespace: refgate
      spec:
        template:
          spec:
            containers:
              - name: refgate
                env:
                  - name: CONTROLLER_WATCH_NAMESPACE
                    value: default,refgate
