findings:
  - 'KongConsumer default/alice (broken): Secret default/absent does not exist; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/bad-algorithm: the key algorithm must be one of HS256, HS384, HS512, RS256, RS384, RS512, ES256, ES384, ES512, PS256, PS384, PS512, EdDSA; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/bad-id: the key id must be a UUID; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/legacy: the key kongCredType is no longer read: move its value to the label konghq.com/credential; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/no-password: the key password is missing or empty, and a basic-auth credential needs it; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/no-public-key: the key rsa_public_key is missing or empty, and a jwt credential needs it; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/unknown: unknown credential type: set the label konghq.com/credential to key-auth, basic-auth, hmac-auth, jwt, oauth2 or acl; that credential is left out'
  - 'KongConsumer default/alice (broken): Secret default/unlabelled: the label konghq.com/credential is missing: set it to key-auth, basic-auth, hmac-auth, jwt, oauth2 or acl; that credential is left out'
  - 'KongConsumer default/alice (advice): Secret default/good: the key ttl is ignored: it must be a number of seconds from 0 to 100000000'
config:
  _format_version: "3.0"
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - key: k1
          tags: ['k8s-name:good', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:2792962d-1a75-5d6f-8b29-9ae963dd7f05', 'k8s-version:v1']
