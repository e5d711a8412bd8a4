findings:
  - 'KongConsumer default/same-id (broken): its custom_id is already that of KongConsumer default/owner; the consumer is left out'
  - 'KongConsumer default/same-name (broken): its username is already that of KongConsumer default/owner; the consumer is left out'
  - 'KongConsumer other/copier (broken): Secret other/copy: its key is already in use by an older KongConsumer in another namespace; that credential is left out'
config:
  _format_version: "3.0"
  consumers:
    - id: 749d1557-20ff-569f-9b77-e6b195a09db6
      username: copier
      tags: ['k8s-name:copier', 'k8s-namespace:other', 'k8s-kind:KongConsumer', 'k8s-uid:75deb2d0-197d-5aca-bf4c-2444482f4074', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - key: own
          tags: ['k8s-name:own', 'k8s-namespace:other', 'k8s-kind:Secret', 'k8s-uid:759578fb-bcd3-5906-ba6c-003081735f88', 'k8s-version:v1']
    - id: a2f0c93f-6ecc-5e48-810e-fec9aacfe5a9
      custom_id: c-1
      username: owner
      tags: ['k8s-name:owner', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:fb30f8d9-f519-5807-87fb-2b13f874b6c7', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - key: shared
          tags: ['k8s-name:key', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:711ee5bc-b5fe-5f1a-99ca-a5af2f03badd', 'k8s-version:v1']
