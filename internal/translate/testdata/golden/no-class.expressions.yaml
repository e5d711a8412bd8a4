findings:
  - 'KongClusterPlugin classless (advice): it names no class, and Kong''s IngressClass is not the default, so this global plugin runs on no route: give it the annotation kubernetes.io/ingress.class'
  - 'KongConsumer default/classless (advice): it names no class, and Kong''s IngressClass is not the default, so Kong does not know this consumer or its credentials: give it the annotation kubernetes.io/ingress.class'
config:
  _format_version: "3.0"
  consumers:
    - id: 469685a0-89f2-59f2-9520-ff6915866da3
      username: repaired
      tags: ['k8s-name:repaired', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:d92fa8ea-51e5-51a3-92cb-8ecf77e53298', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
