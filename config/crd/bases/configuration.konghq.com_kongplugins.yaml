---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: kongplugins.configuration.konghq.com
spec:
  group: configuration.konghq.com
  names:
    categories:
    - kong-ingress-controller
    - kong
    kind: KongPlugin
    listKind: KongPluginList
    plural: kongplugins
    shortNames:
    - kp
    singular: kongplugin
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .plugin
      name: Plugin-Type
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .disabled
      name: Disabled
      priority: 1
      type: boolean
    - jsonPath: .config
      name: Config
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Programmed")].status
      name: Programmed
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: |-
          KongPlugin configures a Kong plugin for the routes, Services and consumers
          that name it in their konghq.com/plugins annotation.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          config:
            description: The plugin's configuration.
            type: object
            x-kubernetes-preserve-unknown-fields: true
          configFrom:
            description: Takes the whole configuration, as JSON or YAML, from a Secret.
            properties:
              secretKeyRef:
                description: SecretKeyRef names one key of a Secret in the plugin's
                  namespace.
                properties:
                  key:
                    description: The key in the Secret's data.
                    type: string
                  name:
                    description: The Secret's name.
                    type: string
                required:
                - key
                - name
                type: object
            required:
            - secretKeyRef
            type: object
          configPatches:
            description: Sets single values of config from Secrets, in order.
            items:
              description: ConfigPatch sets one value of a KongPlugin's configuration.
              properties:
                path:
                  description: A JSON Pointer to the value, such as /redis/password.
                  type: string
                valueFrom:
                  description: Holds the value as JSON, so a string needs its quotes.
                  properties:
                    secretKeyRef:
                      description: SecretKeyRef names one key of a Secret in the plugin's
                        namespace.
                      properties:
                        key:
                          description: The key in the Secret's data.
                          type: string
                        name:
                          description: The Secret's name.
                          type: string
                      required:
                      - key
                      - name
                      type: object
                  required:
                  - secretKeyRef
                  type: object
              required:
              - path
              - valueFrom
              type: object
            type: array
          consumerRef:
            description: Has no effect. A consumer names its plugins in the konghq.com/plugins
              annotation.
            type: string
          disabled:
            description: Keeps the plugin in Kong's configuration without running
              it.
            type: boolean
          instance_name:
            description: A name for this instance of the plugin in Kong.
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
          ordering:
            description: Overrides the order in which plugins run. Only Kong Enterprise
              has it.
            properties:
              after:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: For each phase, the plugins that this one follows.
                type: object
              before:
                additionalProperties:
                  items:
                    type: string
                  type: array
                description: For each phase, the plugins that this one precedes.
                type: object
            type: object
          plugin:
            description: The plugin's name in Kong, such as key-auth. It cannot be
              changed.
            type: string
          protocols:
            description: The protocols of the requests on which the plugin runs.
            items:
              enum:
              - http
              - https
              - grpc
              - grpcs
              - tcp
              - tls
              - udp
              type: string
            type: array
          run_on:
            description: A service mesh setting that Kong 3 does not have.
            enum:
            - first
            - second
            - all
            type: string
          status:
            description: PluginStatus is the status of a KongPlugin or KongClusterPlugin.
            properties:
              conditions:
                default:
                - lastTransitionTime: "1970-01-01T00:00:00Z"
                  message: Waiting for controller
                  reason: Pending
                  status: Unknown
                  type: Programmed
                description: The plugin's state, as a controller last reported it.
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
            type: object
        required:
        - plugin
        type: object
        x-kubernetes-validations:
        - message: set config or configFrom, not both
          rule: '!has(self.config) || !has(self.configFrom)'
        - message: configPatches applies to config and cannot be combined with configFrom
          rule: '!has(self.configPatches) || !has(self.configFrom)'
        - message: plugin cannot be changed; create another object
          rule: self.plugin == oldSelf.plugin
    served: true
    storage: true
    subresources:
      status: {}
