---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  labels:
    gateway.networking.k8s.io/policy: direct
  name: kongupstreampolicies.configuration.konghq.com
spec:
  group: configuration.konghq.com
  names:
    categories:
    - kong-ingress-controller
    - kong
    kind: KongUpstreamPolicy
    listKind: KongUpstreamPolicyList
    plural: kongupstreampolicies
    shortNames:
    - kup
    singular: kongupstreampolicy
  scope: Namespaced
  versions:
  - name: v1beta1
    schema:
      openAPIV3Schema:
        description: |-
          KongUpstreamPolicy holds load-balancing and health-check settings for the
          Services that name it in their konghq.com/upstream-policy annotation.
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
            description: KongUpstreamPolicySpec maps to the fields of Kong's upstream
              entity.
            properties:
              algorithm:
                description: How Kong picks a target. Open-source Kong does not have
                  sticky-sessions.
                enum:
                - round-robin
                - consistent-hashing
                - least-connections
                - latency
                - sticky-sessions
                type: string
              hashOn:
                description: What consistent hashing hashes.
                properties:
                  cookie:
                    description: The name of a cookie.
                    type: string
                  cookiePath:
                    description: The path that Kong gives the cookie when it sets
                      it.
                    type: string
                  header:
                    description: The name of a request header.
                    type: string
                  input:
                    description: A source that needs no name.
                    enum:
                    - ip
                    - consumer
                    - path
                    - none
                    type: string
                  queryArg:
                    description: The name of a query argument.
                    type: string
                  uriCapture:
                    description: The name of a capture group in the route's path.
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set only one of input, header, cookie, queryArg and uriCapture
                  rule: '[has(self.input), has(self.header), has(self.cookie), has(self.queryArg),
                    has(self.uriCapture)].filter(set, set).size() < 2'
                - message: set cookie and cookiePath together
                  rule: has(self.cookie) == has(self.cookiePath)
              hashOnFallback:
                description: What is hashed when a request lacks the source in hashOn.
                properties:
                  cookie:
                    description: The name of a cookie.
                    type: string
                  cookiePath:
                    description: The path that Kong gives the cookie when it sets
                      it.
                    type: string
                  header:
                    description: The name of a request header.
                    type: string
                  input:
                    description: A source that needs no name.
                    enum:
                    - ip
                    - consumer
                    - path
                    - none
                    type: string
                  queryArg:
                    description: The name of a query argument.
                    type: string
                  uriCapture:
                    description: The name of a capture group in the route's path.
                    type: string
                type: object
                x-kubernetes-validations:
                - message: set only one of input, header, queryArg and uriCapture
                  rule: '[has(self.input), has(self.header), has(self.queryArg), has(self.uriCapture)].filter(set,
                    set).size() < 2'
              healthchecks:
                description: Healthchecks say how Kong finds out which targets are
                  healthy.
                properties:
                  active:
                    description: ActiveHealthcheck has Kong probe each target.
                    properties:
                      concurrency:
                        description: How many targets are probed at once.
                        minimum: 1
                        type: integer
                      headers:
                        additionalProperties:
                          items:
                            type: string
                          type: array
                        description: Headers that an HTTP probe sends.
                        type: object
                      healthy:
                        description: Healthy says when a target counts as healthy.
                        properties:
                          httpStatuses:
                            description: The statuses that count as a success.
                            items:
                              maximum: 599
                              minimum: 100
                              type: integer
                            type: array
                          interval:
                            description: Seconds between probes of a healthy target;
                              0 for none.
                            minimum: 0
                            type: integer
                          successes:
                            description: How many successes make a target healthy.
                            minimum: 0
                            type: integer
                        type: object
                      httpPath:
                        description: The path that an HTTP probe asks for.
                        pattern: ^/.*$
                        type: string
                      httpsSni:
                        description: The server name that an HTTPS probe sends.
                        type: string
                      httpsVerifyCertificate:
                        description: Whether an HTTPS probe verifies the target's
                          certificate.
                        type: boolean
                      timeout:
                        description: Seconds to wait for an answer.
                        minimum: 0
                        type: integer
                      type:
                        description: The probe's protocol.
                        enum:
                        - http
                        - https
                        - tcp
                        - grpc
                        - grpcs
                        type: string
                      unhealthy:
                        description: Unhealthy says when a target counts as unhealthy.
                        properties:
                          httpFailures:
                            description: How many failing statuses make a target unhealthy.
                            minimum: 0
                            type: integer
                          httpStatuses:
                            description: The statuses that count as a failure.
                            items:
                              maximum: 599
                              minimum: 100
                              type: integer
                            type: array
                          interval:
                            description: Seconds between probes of an unhealthy target;
                              0 for none.
                            minimum: 0
                            type: integer
                          tcpFailures:
                            description: How many failed connections make a target
                              unhealthy.
                            minimum: 0
                            type: integer
                          timeouts:
                            description: How many timeouts make a target unhealthy.
                            minimum: 0
                            type: integer
                        type: object
                    type: object
                  passive:
                    description: PassiveHealthcheck has Kong judge targets by the
                      traffic that it proxies.
                    properties:
                      healthy:
                        description: Healthy says when a target counts as healthy.
                        properties:
                          httpStatuses:
                            description: The statuses that count as a success.
                            items:
                              maximum: 599
                              minimum: 100
                              type: integer
                            type: array
                          interval:
                            description: Seconds between probes of a healthy target;
                              0 for none.
                            minimum: 0
                            type: integer
                          successes:
                            description: How many successes make a target healthy.
                            minimum: 0
                            type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: a passive check has no interval
                          rule: '!has(self.interval)'
                      type:
                        description: The protocol of that traffic.
                        enum:
                        - http
                        - https
                        - tcp
                        - grpc
                        - grpcs
                        type: string
                      unhealthy:
                        description: Unhealthy says when a target counts as unhealthy.
                        properties:
                          httpFailures:
                            description: How many failing statuses make a target unhealthy.
                            minimum: 0
                            type: integer
                          httpStatuses:
                            description: The statuses that count as a failure.
                            items:
                              maximum: 599
                              minimum: 100
                              type: integer
                            type: array
                          interval:
                            description: Seconds between probes of an unhealthy target;
                              0 for none.
                            minimum: 0
                            type: integer
                          tcpFailures:
                            description: How many failed connections make a target
                              unhealthy.
                            minimum: 0
                            type: integer
                          timeouts:
                            description: How many timeouts make a target unhealthy.
                            minimum: 0
                            type: integer
                        type: object
                        x-kubernetes-validations:
                        - message: a passive check has no interval
                          rule: '!has(self.interval)'
                    type: object
                  threshold:
                    description: The percentage of target weight that must be healthy
                      for the upstream to be used.
                    type: integer
                type: object
              slots:
                description: The size of the balancer's ring.
                maximum: 65536
                minimum: 10
                type: integer
              stickySessions:
                description: StickySessions ties a client to a target by a cookie.
                  Only Kong Enterprise has it.
                properties:
                  cookie:
                    description: The cookie's name.
                    minLength: 1
                    type: string
                  cookiePath:
                    default: /
                    description: The cookie's path.
                    type: string
                required:
                - cookie
                type: object
            type: object
            x-kubernetes-validations:
            - message: hashOn needs the algorithm consistent-hashing or sticky-sessions
              rule: '!has(self.hashOn) || has(self.algorithm) && self.algorithm in
                [''consistent-hashing'', ''sticky-sessions'']'
            - message: hashOnFallback needs the algorithm consistent-hashing
              rule: '!has(self.hashOnFallback) || has(self.algorithm) && self.algorithm
                == ''consistent-hashing'''
            - message: hashOnFallback cannot follow hashOn.cookie, since Kong sets
                a cookie that is missing
              rule: '!has(self.hashOnFallback) || !has(self.hashOn) || !has(self.hashOn.cookie)'
            - message: stickySessions needs the algorithm sticky-sessions
              rule: '!has(self.stickySessions) || has(self.algorithm) && self.algorithm
                == ''sticky-sessions'''
            - message: stickySessions needs hashOn.input to be none
              rule: '!has(self.stickySessions) || has(self.hashOn) && has(self.hashOn.input)
                && self.hashOn.input == ''none'''
          status:
            description: The objects that the policy affects, and whether it was applied
              to each.
            properties:
              ancestors:
                description: |-
                  Ancestors is a list of ancestor resources (usually Gateways) that are
                  associated with the policy, and the status of the policy with respect to
                  each ancestor. When this policy attaches to a parent, the controller that
                  manages the parent and the ancestors MUST add an entry to this list when
                  the controller first sees the policy and SHOULD update the entry as
                  appropriate when the relevant ancestor is modified.

                  Note that choosing the relevant ancestor is left to the Policy designers;
                  an important part of Policy design is designing the right object level at
                  which to namespace this status.

                  Note also that implementations MUST ONLY populate ancestor status for
                  the Ancestor resources they are responsible for. Implementations MUST
                  use the ControllerName field to uniquely identify the entries in this list
                  that they are responsible for.

                  Note that to achieve this, the list of PolicyAncestorStatus structs
                  MUST be treated as a map with a composite key, made up of the AncestorRef
                  and ControllerName fields combined.

                  A maximum of 16 ancestors will be represented in this list. An empty list
                  means the Policy is not relevant for any ancestors.

                  If this slice is full, implementations MUST NOT add further entries.
                  Instead they MUST consider the policy unimplementable and signal that
                  on any related resources such as the ancestor that would be referenced
                  here. For example, if this list was full on BackendTLSPolicy, no
                  additional Gateways would be able to reference the Service targeted by
                  the BackendTLSPolicy.
                items:
                  description: |-
                    PolicyAncestorStatus describes the status of a route with respect to an
                    associated Ancestor.

                    Ancestors refer to objects that are either the Target of a policy or above it
                    in terms of object hierarchy. For example, if a policy targets a Service, the
                    Policy's Ancestors are, in order, the Service, the HTTPRoute, the Gateway, and
                    the GatewayClass. Almost always, in this hierarchy, the Gateway will be the most
                    useful object to place Policy status on, so we recommend that implementations
                    SHOULD use Gateway as the PolicyAncestorStatus object unless the designers
                    have a _very_ good reason otherwise.

                    In the context of policy attachment, the Ancestor is used to distinguish which
                    resource results in a distinct application of this policy. For example, if a policy
                    targets a Service, it may have a distinct result per attached Gateway.

                    Policies targeting the same resource may have different effects depending on the
                    ancestors of those resources. For example, different Gateways targeting the same
                    Service may have different capabilities, especially if they have different underlying
                    implementations.

                    For example, in BackendTLSPolicy, the Policy attaches to a Service that is
                    used as a backend in a HTTPRoute that is itself attached to a Gateway.
                    In this case, the relevant object for status is the Gateway, and that is the
                    ancestor object referred to in this status.

                    Note that a parent is also an ancestor, so for objects where the parent is the
                    relevant object for status, this struct SHOULD still be used.

                    This struct is intended to be used in a slice that's effectively a map,
                    with a composite key made up of the AncestorRef and the ControllerName.
                  properties:
                    ancestorRef:
                      description: |-
                        AncestorRef corresponds with a ParentRef in the spec that this
                        PolicyAncestorStatus struct describes the status of.
                      properties:
                        group:
                          default: gateway.networking.k8s.io
                          description: |-
                            Group is the group of the referent.
                            When unspecified, "gateway.networking.k8s.io" is inferred.
                            To set the core API group (such as for a "Service" kind referent),
                            Group must be explicitly set to "" (empty string).

                            Support: Core
                          maxLength: 253
                          pattern: ^$|^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                        kind:
                          default: Gateway
                          description: |-
                            Kind is kind of the referent.

                            There are two kinds of parent resources with "Core" support:

                            * Gateway (Gateway conformance profile)
                            * Service (Mesh conformance profile, ClusterIP Services only)

                            Support for other resources is Implementation-Specific.
                          maxLength: 63
                          minLength: 1
                          pattern: ^[a-zA-Z]([-a-zA-Z0-9]*[a-zA-Z0-9])?$
                          type: string
                        name:
                          description: |-
                            Name is the name of the referent.

                            Support: Core
                          maxLength: 253
                          minLength: 1
                          type: string
                        namespace:
                          description: |-
                            Namespace is the namespace of the referent. When unspecified, this refers
                            to the local namespace of the Route.

                            Note that there are specific rules for ParentRefs which cross namespace
                            boundaries. Cross-namespace references are only valid if they are explicitly
                            allowed by something in the namespace they are referring to. For example:
                            Gateway has the AllowedRoutes field, and ReferenceGrant provides a
                            generic way to enable any other kind of cross-namespace reference.

                            <gateway:experimental:description>
                            ParentRefs from a Route to a Service in the same namespace are "producer"
                            routes, which apply default routing rules to inbound connections from
                            any namespace to the Service.

                            ParentRefs from a Route to a Service in a different namespace are
                            "consumer" routes, and these routing rules are only applied to outbound
                            connections originating from the same namespace as the Route, for which
                            the intended destination of the connections are a Service targeted as a
                            ParentRef of the Route.
                            </gateway:experimental:description>

                            Support: Core
                          maxLength: 63
                          minLength: 1
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?$
                          type: string
                        port:
                          description: |-
                            Port is the network port this Route targets. It can be interpreted
                            differently based on the type of parent resource.

                            When the parent resource is a Gateway, this targets all listeners
                            listening on the specified port that also support this kind of Route(and
                            select this Route). It's not recommended to set `Port` unless the
                            networking behaviors specified in a Route must apply to a specific port
                            as opposed to a listener(s) whose port(s) may be changed. When both Port
                            and SectionName are specified, the name and port of the selected listener
                            must match both specified values.

                            <gateway:experimental:description>
                            When the parent resource is a Service, this targets a specific port in the
                            Service spec. When both Port (experimental) and SectionName are specified,
                            the name and port of the selected port must match both specified values.
                            </gateway:experimental:description>

                            Implementations MAY choose to support other parent resources.
                            Implementations supporting other types of parent resources MUST clearly
                            document how/if Port is interpreted.

                            For the purpose of status, an attachment is considered successful as
                            long as the parent resource accepts it partially. For example, Gateway
                            listeners can restrict which Routes can attach to them by Route kind,
                            namespace, or hostname. If 1 of 2 Gateway listeners accept attachment
                            from the referencing Route, the Route MUST be considered successfully
                            attached. If no Gateway listeners accept attachment from this Route,
                            the Route MUST be considered detached from the Gateway.

                            Support: Extended
                          format: int32
                          maximum: 65535
                          minimum: 1
                          type: integer
                        sectionName:
                          description: |-
                            SectionName is the name of a section within the target resource. In the
                            following resources, SectionName is interpreted as the following:

                            * Gateway: Listener name. When both Port (experimental) and SectionName
                            are specified, the name and port of the selected listener must match
                            both specified values.
                            * Service: Port name. When both Port (experimental) and SectionName
                            are specified, the name and port of the selected listener must match
                            both specified values.

                            Implementations MAY choose to support attaching Routes to other resources.
                            If that is the case, they MUST clearly document how SectionName is
                            interpreted.

                            When unspecified (empty string), this will reference the entire resource.
                            For the purpose of status, an attachment is considered successful if at
                            least one section in the parent resource accepts it. For example, Gateway
                            listeners can restrict which Routes can attach to them by Route kind,
                            namespace, or hostname. If 1 of 2 Gateway listeners accept attachment from
                            the referencing Route, the Route MUST be considered successfully
                            attached. If no Gateway listeners accept attachment from this Route, the
                            Route MUST be considered detached from the Gateway.

                            Support: Core
                          maxLength: 253
                          minLength: 1
                          pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$
                          type: string
                      required:
                      - name
                      type: object
                    conditions:
                      description: |-
                        Conditions describes the status of the Policy with respect to the given Ancestor.

                        <gateway:util:excludeFromCRD>

                        Notes for implementors:

                        Conditions are a listType `map`, which means that they function like a
                        map with a key of the `type` field _in the k8s apiserver_.

                        This means that implementations must obey some rules when updating this
                        section.

                        * Implementations MUST perform a read-modify-write cycle on this field
                          before modifying it. That is, when modifying this field, implementations
                          must be confident they have fetched the most recent version of this field,
                          and ensure that changes they make are on that recent version.
                        * Implementations MUST NOT remove or reorder Conditions that they are not
                          directly responsible for. For example, if an implementation sees a Condition
                          with type `special.io/SomeField`, it MUST NOT remove, change or update that
                          Condition.
                        * Implementations MUST always _merge_ changes into Conditions of the same Type,
                          rather than creating more than one Condition of the same Type.
                        * Implementations MUST always update the `observedGeneration` field of the
                          Condition to the `metadata.generation` of the Gateway at the time of update creation.
                        * If the `observedGeneration` of a Condition is _greater than_ the value the
                          implementation knows about, then it MUST NOT perform the update on that Condition,
                          but must wait for a future reconciliation and status update. (The assumption is that
                          the implementation's copy of the object is stale and an update will be re-triggered
                          if relevant.)

                        </gateway:util:excludeFromCRD>
                      items:
                        description: Condition contains details for one aspect of
                          the current state of this API Resource.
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
                            description: status of the condition, one of True, False,
                              Unknown.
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
                      minItems: 1
                      type: array
                      x-kubernetes-list-map-keys:
                      - type
                      x-kubernetes-list-type: map
                    controllerName:
                      description: |-
                        ControllerName is a domain/path string that indicates the name of the
                        controller that wrote this status. This corresponds with the
                        controllerName field on GatewayClass.

                        Example: "example.net/gateway-controller".

                        The format of this field is DOMAIN "/" PATH, where DOMAIN and PATH are
                        valid Kubernetes names
                        (https://kubernetes.io/docs/concepts/overview/working-with-objects/names/#names).

                        Controllers MUST populate this field when writing status. Controllers should ensure that
                        entries to status populated with their ControllerName are cleaned up when they are no
                        longer necessary.
                      maxLength: 253
                      minLength: 1
                      pattern: ^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*\/[A-Za-z0-9\/\-._~%!$&'()*+,;=:]+$
                      type: string
                  required:
                  - ancestorRef
                  - conditions
                  - controllerName
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
            required:
            - ancestors
            type: object
        type: object
    served: true
    storage: true
    subresources:
      status: {}
