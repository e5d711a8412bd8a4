# Everything that Refgate reads and writes. It stays within the role that Kong's
# Helm chart grants, so that swapping the image is enough.
#
# "get" is for the live read before a status update, and for a plugin that the
# cache does not have yet. Rules for kinds that are not installed do no harm.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: refgate
rules:
  # A single object is read by a list that selects its name.
  - apiGroups: [""]
    resources: [secrets, configmaps]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [services]
    verbs: [get, list, watch]
  # A Gateway listener can admit routes by their namespace's labels.
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [discovery.k8s.io]
    resources: [endpointslices]
    verbs: [list, watch]

  - apiGroups: [networking.k8s.io]
    resources: [ingressclasses]
    verbs: [list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses]
    verbs: [get, list, watch]
  - apiGroups: [networking.k8s.io]
    resources: [ingresses/status]
    verbs: [update]

  # Kinds that Refgate does not serve are listed only to report their objects.
  - apiGroups: [configuration.konghq.com]
    resources: [kongconsumergroups, kongcustomentities, konglicenses]
    verbs: [list, watch]
  - apiGroups: [configuration.konghq.com]
    resources: [ingressclassparameterses, kongingresses]
    verbs: [list, watch]
  - apiGroups: [configuration.konghq.com]
    resources:
      - kongclusterplugins
      - kongconsumers
      - kongplugins
      - kongupstreampolicies
      - kongvaults
      - tcpingresses
      - udpingresses
    verbs: [get, list, watch]
  - apiGroups: [configuration.konghq.com]
    resources:
      - kongconsumers/status
      - kongupstreampolicies/status
      - kongvaults/status
      - tcpingresses/status
      - udpingresses/status
    verbs: [update]

  - apiGroups: [gateway.networking.k8s.io]
    resources: [referencegrants]
    verbs: [list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources:
      - backendtlspolicies
      - gatewayclasses
      - gateways
      - grpcroutes
      - httproutes
      - tcproutes
      - tlsroutes
      - udproutes
    verbs: [get, list, watch]
  - apiGroups: [gateway.networking.k8s.io]
    resources:
      - backendtlspolicies/status
      - gatewayclasses/status
      - gateways/status
      - grpcroutes/status
      - httproutes/status
      - tcproutes/status
      - tlsroutes/status
      - udproutes/status
    verbs: [update]
