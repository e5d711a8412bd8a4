# A viewer sees a plugin's inline config, just as they see a ConfigMap or a pod's variables.
# Passwords belong in configFrom or configPatches, whose Secrets a viewer cannot read.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: refgate-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [configuration.konghq.com]
    resources: [kongconsumers, kongplugins, kongupstreampolicies]
    verbs: [get, list, watch]
  # The subcommands, such as `refgate explain`, have to list these too.
  - apiGroups: [configuration.konghq.com]
    resources: [ingressclassparameterses, kongingresses, tcpingresses, udpingresses]
    verbs: [get, list, watch]
