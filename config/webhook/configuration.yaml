# The webhook only gives early notice: the controller checks every object again.
# So when it cannot be reached, writes go through.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: refgate
webhooks:
  - name: objects.validation.refgate
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service:
        name: refgate-webhook
        namespace: refgate
    rules:
      - apiGroups: [configuration.konghq.com]
        apiVersions: [v1]
        resources: [kongplugins, kongclusterplugins, kongconsumers]
        operations: [CREATE, UPDATE]
      - apiGroups: [networking.k8s.io]
        apiVersions: [v1]
        resources: [ingresses]
        operations: [CREATE, UPDATE]
      - apiGroups: [gateway.networking.k8s.io]
        apiVersions: [v1]
        resources: [gatewayclasses, gateways, listenersets, httproutes, grpcroutes, tlsroutes, tcproutes, udproutes, backendtlspolicies]
        operations: [CREATE, UPDATE]
      - apiGroups: [configuration.konghq.com]
        apiVersions: [v1alpha1, v1beta1]
        resources: [kongvaults, kongupstreampolicies, tcpingresses, udpingresses]
        operations: [CREATE, UPDATE]
  # A Service is never refused. It gets a warning for an annotation of Kong's that has no effect.
  - name: services.validation.refgate
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service:
        name: refgate-webhook
        namespace: refgate
    matchConditions:
      - name: has-kong-annotation
        expression: has(object.metadata.annotations) && object.metadata.annotations.exists(key, key.contains("konghq.com"))
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [services]
        operations: [CREATE, UPDATE]
  # A selector cannot say "or", so each of the two Secret labels has a hook.
  - name: credentials.validation.refgate
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service:
        name: refgate-webhook
        namespace: refgate
    objectSelector:
      matchExpressions:
        - {key: konghq.com/credential, operator: Exists}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [secrets]
        operations: [CREATE, UPDATE]
  - name: plugin-secrets.validation.refgate
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    clientConfig:
      service:
        name: refgate-webhook
        namespace: refgate
    objectSelector:
      matchExpressions:
        - {key: konghq.com/validate, operator: Exists}
        - {key: konghq.com/credential, operator: DoesNotExist}
    rules:
      - apiGroups: [""]
        apiVersions: [v1]
        resources: [secrets]
        operations: [CREATE, UPDATE]
