findings:
  - 'Gateway default/edge (advice): listener none: its certificate does not cover *.example.test, so clients that verify it will not connect'
  - 'Gateway default/edge (advice): listener second: its certificate does not cover c.example.com, so clients that verify it will not connect'
  - 'Ingress default/web (advice): spec.tls[0] has no effect without hosts: list the hosts that are to get its certificate'
  - 'Ingress default/web (advice): the certificate in Secret default/shop does not cover *.example.net, so clients that verify it will not connect'
  - 'Ingress default/web (advice): the certificate in Secret default/wild does not cover a.b.example.com, so clients that verify it will not connect'
  - 'Ingress default/web (advice): the certificate in Secret default/wild does not cover example.com, so clients that verify it will not connect'
  - 'TCPIngress default/db (advice): spec.tls[0] has no effect without hosts: list the hosts that are to get its certificate'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener any: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway default/edge listener covered: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway default/edge listener none: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway default/edge listener second: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway default/edge listener some: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
config:
  _format_version: "3.0"
  certificates:
    - id: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
      cert: <issued *.example.com by root>
      key: <key *.example.com>
      tags: ['k8s-name:wild', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:1b5b79ed-ba16-5b4a-ab44-ebe3ec718397', 'k8s-version:v1']
    - id: b3a1b951-b64b-5f50-95dc-d4e2f94aa46a
      cert: <issued Shop.example.org by root>
      key: <key Shop.example.org>
      tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:b3a1b951-b64b-5f50-95dc-d4e2f94aa46a', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: b3a1b951-b64b-5f50-95dc-d4e2f94aa46a
    - name: '*.example.com'
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: '*.example.net'
      certificate: b3a1b951-b64b-5f50-95dc-d4e2f94aa46a
    - name: '*.example.org'
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: '*.example.test'
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: a.b.example.com
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: a.example.com
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: b.example.com
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: c.example.com
      certificate: b3a1b951-b64b-5f50-95dc-d4e2f94aa46a
    - name: example.com
      certificate: 1b5b79ed-ba16-5b4a-ab44-ebe3ec718397
    - name: shop.example.org
      certificate: b3a1b951-b64b-5f50-95dc-d4e2f94aa46a
