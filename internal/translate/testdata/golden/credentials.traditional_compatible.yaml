findings:
  - 'KongConsumer default/alice (advice): Secret default/basic: the key password ends with a newline, which is kept as part of it: if that is a mistake, save it with echo -n'
  - 'KongConsumer default/alice (advice): Secret default/basic: the key username ends with a newline, which was trimmed: save it with echo -n'
  - 'KongConsumer default/alice (advice): Secret default/key: the key key ends with a newline, which was trimmed: save it with echo -n'
config:
  _format_version: "3.0"
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      custom_id: a-1
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - id: 00000000-0000-4000-8000-000000000001
          key: k1
          ttl: 60
          tags: ['k8s-name:key', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:711ee5bc-b5fe-5f1a-99ca-a5af2f03badd', 'k8s-version:v1', mobile]
      basicauth_credentials:
        - username: alice
          password: |
            p1
          tags: ['k8s-name:basic', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:b5d695d2-d5cb-53b7-9b92-c92f9373db78', 'k8s-version:v1']
      hmacauth_credentials:
        - username: alice
          secret: s1
          tags: ['k8s-name:hmac', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:8ed82c7b-ba3e-5487-a8af-52a1f5ddee3a', 'k8s-version:v1']
      jwt_secrets:
        - algorithm: HS256
          key: iss-1
          secret: s2
          tags: ['k8s-name:jwt-hs', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:ea1448e9-f8e6-5660-af8e-9326cb4084fe', 'k8s-version:v1']
        - algorithm: EdDSA
          key: iss-2
          rsa_public_key: <publicKey one>
          tags: ['k8s-name:jwt-ed', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:1ba396bd-fcee-5be0-a790-0b180c190802', 'k8s-version:v1']
      oauth2_credentials:
        - name: app
          client_id: c1
          client_secret: s3
          client_type: confidential
          hash_secret: true
          redirect_uris: ['https://a.example.com/cb', 'https://b.example.com/cb']
          tags: ['k8s-name:oauth', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:ff72329e-e330-5d33-ac31-fee759a74cc5', 'k8s-version:v1']
      acls:
        - group: staff
          tags: ['k8s-name:group', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:b64a7bef-2f14-5ad4-a06f-aab4959a9afb', 'k8s-version:v1']
