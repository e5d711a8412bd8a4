---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: kongvaults.configuration.konghq.com
spec:
  group: configuration.konghq.com
  names:
    categories:
    - kong-ingress-controller
    - kong
    kind: KongVault
    listKind: KongVaultList
    plural: kongvaults
    shortNames:
    - kv
    singular: kongvault
  scope: Cluster
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.backend
      name: Backend Type
      type: string
    - jsonPath: .spec.prefix
      name: Prefix
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.description
      name: Description
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Programmed")].status
      name: Programmed
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          KongVault is a store from which Kong itself resolves values written as
          {vault://prefix/name}.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: KongVaultSpec maps to the fields of Kong's vault entity.
            properties:
              backend:
                description: The kind of store, such as env.
                minLength: 1
                type: string
              config:
                description: The backend's settings.
                x-kubernetes-preserve-unknown-fields: true
              controlPlaneRef:
                description: 'ControlPlaneRef says who serves an object: the ingress
                  controller, or a Konnect control plane.'
                properties:
                  konnectID:
                    description: The ID of a Konnect control plane. Only objects that
                      were stored long ago can have it.
                    pattern: ^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$
                    type: string
                  konnectNamespacedRef:
                    description: KonnectNamespacedRef names the object that stands
                      for a Konnect control plane.
                    properties:
                      name:
                        description: The object's name.
                        type: string
                      namespace:
                        description: The object's namespace, for referrers that have
                          none of their own.
                        type: string
                    required:
                    - name
                    type: object
                  type:
                    default: kic
                    description: Refgate serves the object only if this is kic.
                    enum:
                    - konnectID
                    - konnectNamespacedRef
                    - kic
                    type: string
                type: object
                x-kubernetes-validations:
                - message: konnectID is not supported; use konnectNamespacedRef
                  rule: self.type != 'konnectID' && !has(self.konnectID)
                - message: set konnectNamespacedRef exactly when type is konnectNamespacedRef
                  rule: (self.type == 'konnectNamespacedRef') == has(self.konnectNamespacedRef)
              description:
                description: A note for people.
                type: string
              prefix:
                description: The name by which values refer to this vault, unique
                  in Kong. It cannot be changed.
                minLength: 1
                type: string
              tags:
                description: Tags label an entity in Konnect. For tags in Kong, use
                  the konghq.com/tags annotation.
                items:
                  maxLength: 128
                  minLength: 1
                  type: string
                maxItems: 20
                type: array
            required:
            - backend
            - prefix
            type: object
          status:
            description: KongVaultStatus says whether a vault has reached Kong.
            properties:
              conditions:
                default:
                - lastTransitionTime: "1970-01-01T00:00:00Z"
                  message: Waiting for controller
                  reason: Pending
                  status: Unknown
                  type: Programmed
                description: Programmed is true once Kong has the vault; otherwise
                  its message gives the cause.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                maxItems: 8
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              konnect:
                description: KonnectStatus is written by Konnect's operator. Refgate
                  only preserves it.
                properties:
                  controlPlaneID:
                    description: The control plane that has the entity.
                    type: string
                  id:
                    description: The entity's ID in Konnect.
                    type: string
                  organizationID:
                    description: The organization that owns the control plane.
                    type: string
                  serverURL:
                    description: The Konnect API that serves the organization.
                    type: string
                type: object
            required:
            - conditions
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: prefix cannot be changed; create another object
          rule: self.spec.prefix == oldSelf.spec.prefix
        - message: controlPlaneRef cannot be removed
          rule: has(self.spec.controlPlaneRef) || !has(oldSelf.spec.controlPlaneRef)
        - message: controlPlaneRef cannot be changed while the object is Programmed
          rule: 'has(self.spec.controlPlaneRef) && (!has(oldSelf.spec.controlPlaneRef)
            || self.spec.controlPlaneRef != oldSelf.spec.controlPlaneRef) ? !has(self.status)
            || self.status.conditions.all(c, c.type != ''Programmed'' || c.status
            != ''True'') : true'
    served: true
    storage: true
    subresources:
      status: {}
