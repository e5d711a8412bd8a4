# What the charts kong 3.4.1 and ingress 0.24.0 let the controller do, with the
# values in config/helm: the rules of `helm template`, grouped by verbs. The two
# charts grant the same. The Role holds in the release's namespace.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: chart
rules:
  - apiGroups: [""]
    verbs: [create, patch]
    resources: [events]
  - apiGroups: [""]
    verbs: [get, list, watch]
    resources: [configmaps, namespaces, pods, services]
  - apiGroups: [""]
    verbs: [get, patch, update]
    resources: [services/status]
  - apiGroups: [""]
    verbs: [list, watch]
    resources: [nodes, secrets]
  - apiGroups: [apiextensions.k8s.io]
    verbs: [list, watch]
    resources: [customresourcedefinitions]
  - apiGroups: [configuration.konghq.com]
    verbs: [get, list, watch]
    resources:
      - ingressclassparameterses
      - kongclusterplugins
      - kongconsumergroups
      - kongconsumers
      - kongcustomentities
      - kongingresses
      - konglicenses
      - kongplugins
      - kongupstreampolicies
      - kongvaults
      - tcpingresses
      - udpingresses
  - apiGroups: [configuration.konghq.com]
    verbs: [get, patch, update]
    resources:
      - kongclusterplugins/status
      - kongconsumergroups/status
      - kongconsumers/status
      - kongcustomentities/status
      - kongingresses/status
      - konglicenses/status
      - kongplugins/status
      - kongupstreampolicies/status
      - kongvaults/status
      - tcpingresses/status
      - udpingresses/status
  - apiGroups: [discovery.k8s.io]
    verbs: [get, list, watch]
    resources: [endpointslices]
  - apiGroups: [extensions]
    verbs: [get, list, watch]
    resources: [ingresses]
  - apiGroups: [extensions]
    verbs: [get, patch, update]
    resources: [ingresses/status]
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [get]
    resources: [referencegrants/status]
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [get, list, update, watch]
    resources: [gateways]
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [get, list, watch]
    resources:
      - backendtlspolicies
      - gatewayclasses
      - grpcroutes
      - httproutes
      - referencegrants
      - tcproutes
      - tlsroutes
      - udproutes
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [get, patch, update]
    resources: [grpcroutes/status]
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [get, update]
    resources:
      - gatewayclasses/status
      - gateways/status
      - httproutes/status
      - tcproutes/status
      - tlsroutes/status
      - udproutes/status
  - apiGroups: [gateway.networking.k8s.io]
    verbs: [patch, update]
    resources: [backendtlspolicies/status]
  - apiGroups: [networking.k8s.io]
    verbs: [get, list, watch]
    resources: [ingressclasses, ingresses]
  - apiGroups: [networking.k8s.io]
    verbs: [get, patch, update]
    resources: [ingresses/status]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: chart
  namespace: kong
rules:
  - apiGroups: [""]
    verbs: [create, delete, get, list, patch, update, watch]
    resources: [configmaps, leases]
  - apiGroups: [""]
    verbs: [create, patch]
    resources: [events]
  - apiGroups: [""]
    verbs: [get]
    resources: [namespaces, pods, secrets, services]
  - apiGroups: [coordination.k8s.io]
    verbs: [create, delete, get, list, patch, update, watch]
    resources: [configmaps, leases]
