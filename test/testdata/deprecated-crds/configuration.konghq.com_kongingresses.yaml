---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: kongingresses.configuration.konghq.com
spec:
  group: configuration.konghq.com
  names:
    categories:
    - kong-ingress-controller
    kind: KongIngress
    listKind: KongIngressList
    plural: kongingresses
    shortNames:
    - ki
    singular: kongingress
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        description: |-
          KongIngress holds load-balancing settings for the Services that name it in
          their konghq.com/override annotation. KongUpstreamPolicy supersedes it.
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
          upstream:
            description: KongIngressUpstream has the fields of Kong's upstream entity,
              under Kong's names.
            properties:
              algorithm:
                type: string
              hash_fallback:
                type: string
              hash_fallback_header:
                type: string
              hash_fallback_query_arg:
                type: string
              hash_fallback_uri_capture:
                type: string
              hash_on:
                type: string
              hash_on_cookie:
                type: string
              hash_on_cookie_path:
                type: string
              hash_on_header:
                type: string
              hash_on_query_arg:
                type: string
              hash_on_uri_capture:
                type: string
              healthchecks:
                description: Healthchecks say how Kong finds out which targets are
                  healthy.
                properties:
                  active:
                    description: ActiveHealthcheck has Kong probe each target.
                    properties:
                      concurrency:
                        type: integer
                      headers:
                        additionalProperties:
                          items:
                            type: string
                          type: array
                        type: object
                      healthy:
                        description: Healthy says when a target counts as healthy.
                        properties:
                          http_statuses:
                            items:
                              type: integer
                            type: array
                          interval:
                            type: integer
                          successes:
                            type: integer
                        type: object
                      http_path:
                        type: string
                      https_sni:
                        type: string
                      https_verify_certificate:
                        type: boolean
                      timeout:
                        type: integer
                      type:
                        type: string
                      unhealthy:
                        description: Unhealthy says when a target counts as unhealthy.
                        properties:
                          http_failures:
                            type: integer
                          http_statuses:
                            items:
                              type: integer
                            type: array
                          interval:
                            type: integer
                          tcp_failures:
                            type: integer
                          timeouts:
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
                          http_statuses:
                            items:
                              type: integer
                            type: array
                          interval:
                            type: integer
                          successes:
                            type: integer
                        type: object
                      type:
                        type: string
                      unhealthy:
                        description: Unhealthy says when a target counts as unhealthy.
                        properties:
                          http_failures:
                            type: integer
                          http_statuses:
                            items:
                              type: integer
                            type: array
                          interval:
                            type: integer
                          tcp_failures:
                            type: integer
                          timeouts:
                            type: integer
                        type: object
                    type: object
                  threshold:
                    type: number
                type: object
              host_header:
                type: string
              slots:
                type: integer
            type: object
        type: object
    served: true
    storage: true
