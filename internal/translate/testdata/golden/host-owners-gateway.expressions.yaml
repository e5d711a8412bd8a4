findings:
  - 'GRPCRoute rival/grpc (broken): host blog.example.com belongs to another namespace; its rules for that are left out of Gateway infra/edge'
  - 'Gateway rival/own (broken): listener any: a certificate for any host would be shown for hosts that belong to another namespace; its certificate is not used for that'
  - 'Gateway rival/own (broken): listener blog: host blog.example.com belongs to another namespace; its certificate is not used for that'
  - 'HTTPRoute rival/any-host (broken): a rule for any host, or for one that ends in a wildcard, would take other namespaces'' requests, which --host-ownership allows only a --platform-namespace; its rules for that are left out of Gateway infra/edge'
  - 'HTTPRoute rival/in-part (broken): host shop.example.com belongs to another namespace; its rules for that are left out of Gateway infra/edge'
  - 'HTTPRoute rival/uninvited (broken): host admin.example.com belongs to another namespace; its rules for that are left out of Gateway infra/edge'
  - 'HTTPRoute rival/whole-listener (broken): host *.example.com covers a host that belongs to another namespace; its rules for that are left out of Gateway infra/edge'
  - 'ListenerSet rival/narrower (broken): listener blog: host blog.example.com belongs to another namespace'
  - 'TLSRoute rival/tls (broken): host blog.example.com belongs to another namespace; its rules for that are left out of Gateway infra/edge'
statuses:
  GRPCRoute rival/grpc parent 0: Accepted=False/HostnameNotOwned Programmed=False/NotServed
  Gateway infra/edge: ok
  Gateway infra/edge listener admin: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway infra/edge listener all: OverlappingTLSConfig=True/OverlappingHostnames, 2 attached
  Gateway infra/edge listener http: ok, 3 attached
  Gateway infra/edge listener shop: OverlappingTLSConfig=True/OverlappingHostnames, 1 attached
  Gateway infra/edge listener stream: ok, 0 attached
  Gateway rival/own: ok
  Gateway rival/own listener any: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway rival/own listener blog: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  HTTPRoute infra/solver parent 0: ok
  HTTPRoute rival/any-host parent 0: Accepted=False/HostnameNotOwned Programmed=False/NotServed
  HTTPRoute rival/in-part parent 0: PartiallyInvalid=True/HostnameNotOwned
  HTTPRoute rival/uninvited parent 0: Accepted=False/HostnameNotOwned Programmed=False/NotServed
  HTTPRoute rival/whole-listener parent 0: Accepted=False/HostnameNotOwned Programmed=False/NotServed
  HTTPRoute shop/web parent 0: ok
  ListenerSet rival/narrower: Accepted=False/ListenersNotValid Programmed=False/ListenersNotValid
  ListenerSet rival/narrower listener blog: Accepted=False/HostnameConflict Programmed=False/HostnameConflict Conflicted=True/HostnameConflict, 0 attached
  TLSRoute rival/tls parent 0: Accepted=False/HostnameNotOwned Programmed=False/NotServed
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.shop.web.0
      id: 310c45bc-95f5-546c-a307-a310515a7152
      name: httproute.shop.web.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      routes:
        - expression: (http.host == "shop.example.com") && (http.path ^= "/")
          id: 80e2bcc0-73ab-5ac8-90e6-881bf159940e
          name: httproute.shop.web.shop.example.com.0.0
          preserve_host: true
          priority: 44530220929023
          protocols: [http, https]
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:HTTPRoute', 'k8s-uid:ab53f386-a049-570a-936b-63704957574f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "blog.example.com") && (http.path ^= "/")
          id: ba5d4699-3788-56c5-afe8-049aa28a34e0
          name: httproute.shop.web.blog.example.com.0.0
          preserve_host: true
          priority: 44530220929023
          protocols: [http, https]
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:HTTPRoute', 'k8s-uid:ab53f386-a049-570a-936b-63704957574f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.infra.solver.0
      id: 4c476712-481e-587a-9826-e59b96608f52
      name: httproute.infra.solver.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:infra', 'k8s-kind:Service', 'k8s-uid:b9456e1c-ca93-515f-9c11-a60202458a5f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && ((http.path == "/.well-known/acme-challenge/token") || (http.path ^= "/.well-known/acme-challenge/token/"))
          id: 87fe887f-49b6-544b-9c14-2004ec61cb35
          name: httproute.infra.solver.shop.example.com.0.0
          preserve_host: true
          priority: 44530489364479
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:solver', 'k8s-namespace:infra', 'k8s-kind:HTTPRoute', 'k8s-uid:ab00e106-882f-5530-ba51-f49b353119a0', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.rival.in-part.0
      id: 47f69725-0db9-53ce-a559-8fa931e29421
      name: httproute.rival.in-part.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      routes:
        - expression: (http.host == "rival.example.com") && ((http.path == "/admin") || (http.path ^= "/admin/"))
          id: e71e5917-885c-54ea-8765-1ff60dabd5c9
          name: httproute.rival.in-part.rival.example.com.0.0
          preserve_host: true
          priority: 44564622610431
          protocols: [http, https]
          strip_path: false
          tags: ['k8s-name:in-part', 'k8s-namespace:rival', 'k8s-kind:HTTPRoute', 'k8s-uid:3cb6282d-fda0-5748-854a-029417609ba5', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.shop.web.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.infra.solver.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:infra', 'k8s-kind:Service', 'k8s-uid:b9456e1c-ca93-515f-9c11-a60202458a5f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.rival.in-part.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
  certificates:
    - id: fa174450-787e-5019-8e62-3fd9eed1557b
      cert: <cert *.example.com>
      key: <key *.example.com>
      tags: ['k8s-name:tls', 'k8s-namespace:infra', 'k8s-kind:Secret', 'k8s-uid:fa174450-787e-5019-8e62-3fd9eed1557b', 'k8s-version:v1']
    - id: 93076427-fa90-519d-bb23-2cca7429d050
      cert: <cert blog.example.com>
      key: <key blog.example.com>
      tags: ['k8s-name:tls', 'k8s-namespace:rival', 'k8s-kind:Secret', 'k8s-uid:93076427-fa90-519d-bb23-2cca7429d050', 'k8s-version:v1']
  snis:
    - name: '*.example.com'
      certificate: fa174450-787e-5019-8e62-3fd9eed1557b
    - name: admin.example.com
      certificate: fa174450-787e-5019-8e62-3fd9eed1557b
    - name: shop.example.com
      certificate: fa174450-787e-5019-8e62-3fd9eed1557b
