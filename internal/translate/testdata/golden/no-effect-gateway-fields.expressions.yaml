findings:
  - 'BackendTLSPolicy default/web (advice): spec.targetRefs[1] has no effect: only a Service can be a target'
  - 'BackendTLSPolicy default/web (advice): the option example.com/ciphers has no effect: the only one is tls-verify-depth'
  - 'Gateway default/edge (advice): listener https: tls.options has no effect: TLS versions and ciphers are among Kong''s own settings'
  - 'Gateway default/edge (advice): spec.addresses[0] has no effect: Refgate cannot assign 192.0.2.80, so ask for it in the Service in front of Kong'
  - 'Gateway default/edge (advice): spec.defaultScope has no effect: a route is served only by the Gateways in its parentRefs'
  - 'Gateway default/edge (advice): spec.infrastructure.annotations has no effect: Refgate creates no Pods or Services, so set them in Kong''s own install'
  - 'Gateway default/edge (advice): spec.infrastructure.labels has no effect: Refgate creates no Pods or Services, so set them in Kong''s own install'
  - 'HTTPRoute default/shop (advice): spec.useDefaultGateways has no effect: a route is served only by the Gateways in its parentRefs'
  - 'ListenerSet default/team (advice): listener through: tls.certificateRefs has no effect in the mode Passthrough: clients get the backend''s certificate'
statuses:
  BackendTLSPolicy default/web at edge: ok
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 1 attached
  Gateway default/edge listener https: ok, 0 attached
  Gateway default/plain: ok
  Gateway default/plain listener http: ok, 0 attached
  HTTPRoute default/shop parent 0: ok
  ListenerSet default/team: ok
  ListenerSet default/team listener through: ok, 0 attached
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.shop.0
      id: 38422aa2-a827-5029-9cdb-beffccf1fe42
      name: httproute.default.shop.0
      port: 80
      protocol: https
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      tls_verify: true
      tls_verify_depth: 2
      ca_certificates: [55c1cbbe-b16e-5608-bb09-3a7a05f0d679]
      routes:
        - expression: (net.dst.port > 0) && (http.path ^= "/")
          id: 0ef7913a-752e-5f65-a54e-b39e912f08cb
          name: httproute.default.shop._.0.0
          preserve_host: false
          priority: 35184372092927
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.shop.0
      host_header: web.internal
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: c6e7dcf4-e466-5696-8479-66ebcfa49b20
      cert: <issued shop.example.com by root>
      key: <key shop.example.com>
      tags: ['k8s-name:tls', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c6e7dcf4-e466-5696-8479-66ebcfa49b20', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: c6e7dcf4-e466-5696-8479-66ebcfa49b20
  ca_certificates:
    - id: 55c1cbbe-b16e-5608-bb09-3a7a05f0d679
      cert: <ca root>
      tags: ['k8s-name:ca', 'k8s-namespace:default', 'k8s-kind:ConfigMap', 'k8s-uid:c0089e74-fb44-5b5a-9ea8-6a824dad4458', 'k8s-version:v1']
  plugins:
    - id: 4582881c-4195-55bb-ad7f-eaff5e3dc507
      name: request-transformer
      config:
        replace:
          headers: ['host:web.internal']
      enabled: true
      tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.shop._.0.0
