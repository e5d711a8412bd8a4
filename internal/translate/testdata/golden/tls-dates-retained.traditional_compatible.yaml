findings:
  - 'Ingress default/web (broken): Secret default/to-damaged: tls.crt holds no PEM block; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'Ingress default/web (broken): Secret default/to-early: the certificate is not valid before 2026-01-02T00:00:00Z; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'Ingress default/web (broken): Secret default/to-expired: the certificate expired at 2025-12-31T00:00:00Z; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'Ingress default/web (advice): the certificate in Secret default/both-expired expired at 2025-12-31T00:00:00Z, so clients that verify it will not connect'
  - 'Ingress default/web (advice): the retained certificate of Secret default/to-damaged expired at 2025-12-31T00:00:00Z, so clients that verify it will not connect'
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 3
config:
  _format_version: "3.0"
  certificates:
    - id: 51895172-6ff6-5aaf-8461-8525a74869a9
      cert: <cert a.example.com>
      key: <key a.example.com>
      tags: ['k8s-name:to-expired', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:51895172-6ff6-5aaf-8461-8525a74869a9', 'k8s-version:v1']
    - id: 9f8ab48a-980e-5420-832a-299433e71923
      cert: <cert b.example.com>
      key: <key b.example.com>
      tags: ['k8s-name:to-early', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:9f8ab48a-980e-5420-832a-299433e71923', 'k8s-version:v1']
    - id: c5b7ee03-5e09-520f-94a9-db0c32c20d58
      cert: <cert for days -90 to -1 of c.example.com>
      key: <key c.example.com>
      tags: ['k8s-name:both-expired', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c5b7ee03-5e09-520f-94a9-db0c32c20d58', 'k8s-version:v1']
    - id: bec19c7c-c0de-5bd7-8f77-13c0945fbe0d
      cert: <cert for days -90 to -1 of d.example.com>
      key: <key d.example.com>
      tags: ['k8s-name:to-damaged', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:bec19c7c-c0de-5bd7-8f77-13c0945fbe0d', 'k8s-version:v1']
  snis:
    - name: a.example.com
      certificate: 51895172-6ff6-5aaf-8461-8525a74869a9
    - name: b.example.com
      certificate: 9f8ab48a-980e-5420-832a-299433e71923
    - name: c.example.com
      certificate: c5b7ee03-5e09-520f-94a9-db0c32c20d58
    - name: d.example.com
      certificate: bec19c7c-c0de-5bd7-8f77-13c0945fbe0d
