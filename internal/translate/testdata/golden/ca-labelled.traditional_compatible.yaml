findings:
  - 'ConfigMap default/same-id (broken): ConfigMap default/same-id: its id is already that of Secret default/first; the CA is left out'
  - 'Secret default/bundle (broken): Secret default/bundle: it must hold exactly one certificate, and has 2; the CA is left out'
  - 'Secret default/expired (broken): Secret default/expired: the CA certificate expired at 2025-12-31T23:00:00Z; the CA is left out'
  - 'Secret default/leaf (broken): Secret default/leaf: certificate 1 in cert is not a CA: it lacks the basic constraint CA:TRUE; the CA is left out'
  - 'Secret default/no-id (broken): Secret default/no-id: the key id is missing or is not a UUID; the CA is left out'
config:
  _format_version: "3.0"
  ca_certificates:
    - id: 00000000-0000-4000-8000-000000000002
      cert: <ca two>
      tags: ['k8s-name:second', 'k8s-namespace:default', 'k8s-kind:ConfigMap', 'k8s-uid:9223121e-2292-50cd-9bd4-f91707c06414', 'k8s-version:v1']
    - id: 00000000-0000-4000-8000-000000000001
      cert: <ca one>
      tags: ['k8s-name:first', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:dfd360f8-c2c4-500d-a0ae-3c931dcc3a01', 'k8s-version:v1']
