# Replaces the rules of the default install's ClusterRole with those for kinds
# that have no namespace. Without them a global plugin would go unseen.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: refgate
rules:
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses]
    verbs: [list, watch]
  - apiGroups: [configuration.konghq.com]
    resources: [konglicenses]
    verbs: [list, watch]
  - apiGroups: [configuration.konghq.com]
    resources: [kongclusterplugins, kongvaults]
    verbs: [get, list, watch]
  - apiGroups: [configuration.konghq.com]
    resources: [kongclusterplugins/status, kongvaults/status]
    verbs: [update]
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    verbs: [list]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses]
    verbs: [get, list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources: [gatewayclasses/status]
    verbs: [update]
