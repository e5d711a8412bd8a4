findings:
  - 'Gateway default/edge (advice): listener www: its certificate does not cover www.example.com, so clients that verify it will not connect'
  - 'ListenerSet default/older (broken): listener www: TLS host www.example.com is served with another certificate, that of Gateway default/edge'
  - 'ListenerSet default/older (advice): listener www: its certificate does not cover www.example.com, so clients that verify it will not connect'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener www: ok, 0 attached
  ListenerSet default/older: ok
  ListenerSet default/older listener www: ok, 0 attached
config:
  _format_version: "3.0"
  certificates:
    - id: 602891d6-c544-5a63-a763-9c55939f78d1
      cert: <cert gateway>
      key: <key gateway>
      tags: ['k8s-name:gateway', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:602891d6-c544-5a63-a763-9c55939f78d1', 'k8s-version:v1']
    - id: 8f41e88a-17c8-59e6-90a0-ae2f8fe7475c
      cert: <cert set>
      key: <key set>
      tags: ['k8s-name:set', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:8f41e88a-17c8-59e6-90a0-ae2f8fe7475c', 'k8s-version:v1']
  snis:
    - name: www.example.com
      certificate: 602891d6-c544-5a63-a763-9c55939f78d1
