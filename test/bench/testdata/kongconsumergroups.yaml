# KIC watches this kind whenever it watches consumers. No object of it is ever made.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: kongconsumergroups.configuration.konghq.com
spec:
  group: configuration.konghq.com
  names: {kind: KongConsumerGroup, plural: kongconsumergroups}
  scope: Namespaced
  versions:
    - name: v1beta1
      served: true
      storage: true
      schema:
        openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}
