findings:
  - 'Gateway default/edge (advice): the certificate in Secret default/expired expired at 2025-12-31T00:00:00Z, so clients that verify it will not connect'
  - 'Ingress default/older (broken): TLS host a.wild.example.com is served with another certificate, since this one is not valid now'
  - 'Ingress default/older (broken): TLS host contested.example.com is served with another certificate, since this one is not valid now'
  - 'Ingress default/older (broken): TLS host early.example.com is served with another certificate, since this one is not valid now'
  - 'Ingress default/older (advice): the certificate in Secret default/early is not valid before 2026-01-02T00:00:00Z, so clients that verify it will not connect'
  - 'Ingress default/older (advice): the certificate in Secret default/expired does not cover a.wild.example.com, so clients that verify it will not connect'
  - 'Ingress default/older (advice): the certificate in Secret default/expired expired at 2025-12-31T00:00:00Z, so clients that verify it will not connect'
  - 'Ingress default/older (advice): the certificate in Secret default/overdue expires at 2026-01-06T00:00:00Z: renew it'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener www: ok, 0 attached
config:
  _format_version: "3.0"
  certificates:
    - id: e4344577-c80a-565d-b0b6-544d30ec8e12
      cert: <cert for days -90 to -1 of *.example.com>
      key: <key *.example.com>
      tags: ['k8s-name:expired', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:e4344577-c80a-565d-b0b6-544d30ec8e12', 'k8s-version:v1']
    - id: 91dbfc9e-ed89-5e57-80f8-fbbecbf0f239
      cert: <cert for days 1 to 90 of early.example.com>
      key: <key early.example.com>
      tags: ['k8s-name:early', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:91dbfc9e-ed89-5e57-80f8-fbbecbf0f239', 'k8s-version:v1']
    - id: 7bd7d38b-3ad6-5ec9-90c9-594d17fec284
      cert: <cert for days -85 to 5 of overdue.example.com>
      key: <key overdue.example.com>
      tags: ['k8s-name:overdue', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:7bd7d38b-3ad6-5ec9-90c9-594d17fec284', 'k8s-version:v1']
    - id: 96baa31d-58b3-5b37-819b-6b8d22716906
      cert: <cert for days -4 to 2 of short.example.com>
      key: <key short.example.com>
      tags: ['k8s-name:short-lived', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:96baa31d-58b3-5b37-819b-6b8d22716906', 'k8s-version:v1']
    - id: b46e9edb-7d3b-5a1e-9963-fc9e65917c88
      cert: <cert contested.example.com>
      key: <key contested.example.com>
      tags: ['k8s-name:contested', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:b46e9edb-7d3b-5a1e-9963-fc9e65917c88', 'k8s-version:v1']
    - id: d1e31b4d-6100-5908-b9bf-ca0308e0a619
      cert: <cert early.example.com>
      key: <key early.example.com>
      tags: ['k8s-name:early-rival', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:d1e31b4d-6100-5908-b9bf-ca0308e0a619', 'k8s-version:v1']
    - id: 5f94597f-7574-54ec-9fca-22df12c2e62f
      cert: <cert *.wild.example.com>
      key: <key *.wild.example.com>
      tags: ['k8s-name:wildcard', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:5f94597f-7574-54ec-9fca-22df12c2e62f', 'k8s-version:v1']
    - id: 5ef4ddfb-5ab0-5b14-89a3-6509882f3218
      cert: <cert www.example.com>
      key: <key www.example.com>
      tags: ['k8s-name:www', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:5ef4ddfb-5ab0-5b14-89a3-6509882f3218', 'k8s-version:v1']
  snis:
    - name: '*.wild.example.com'
      certificate: 5f94597f-7574-54ec-9fca-22df12c2e62f
    - name: alone.example.com
      certificate: e4344577-c80a-565d-b0b6-544d30ec8e12
    - name: contested.example.com
      certificate: b46e9edb-7d3b-5a1e-9963-fc9e65917c88
    - name: early.example.com
      certificate: d1e31b4d-6100-5908-b9bf-ca0308e0a619
    - name: overdue.example.com
      certificate: 7bd7d38b-3ad6-5ec9-90c9-594d17fec284
    - name: short.example.com
      certificate: 96baa31d-58b3-5b37-819b-6b8d22716906
    - name: www.example.com
      certificate: 5ef4ddfb-5ab0-5b14-89a3-6509882f3218
