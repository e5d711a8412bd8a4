findings:
  - 'Gateway default/edge (broken): listener no-front-port: Service kong/proxy, in front of Kong, has no TCP port 81'
  - 'Gateway default/edge (broken): listener no-kong-port: Kong does not listen for TCP on port 5432: that takes an entry in its stream_listen without ssl or udp'
  - 'Gateway default/edge (broken): listener no-secret: Secret default/absent does not exist'
  - 'Gateway default/edge (broken): listener unknown: the protocol SCTP is not one of HTTP, HTTPS, TLS, TCP and UDP'
  - 'Gateway default/edge (broken): listener wild: the kind TCPRoute is not supported with the protocol HTTP'
  - 'Gateway default/edge (advice): listener https: its certificate does not cover *.example.com, so clients that verify it will not connect'
  - 'Gateway default/refused (broken): listener http: listener tcp has port 80 too, for TCP'
  - 'Gateway default/refused (broken): listener https: spec.tls.frontend asks for client certificates, which no bundled plugin can validate'
  - 'Gateway default/refused (broken): listener tcp: listener http has port 80 too, for HTTP'
  - 'HTTPRoute b/not-selected (broken): no chosen listener of Gateway default/edge allows routes from the namespace b'
  - 'HTTPRoute b/not-selected (broken): spec.rules[0]: Service b/web does not exist; the rule answers 500'
  - 'HTTPRoute default/nowhere (broken): Gateway default/edge has no listener with that sectionName and port'
  - 'HTTPRoute default/nowhere (broken): no chosen listener of Gateway default/edge has a hostname in common with the route'
statuses:
  Gateway default/edge: Accepted=True/ListenersNotValid ResolvedRefs=False/ListenersNotResolved
  Gateway default/edge listener http: ok, 1 attached
  Gateway default/edge listener https: ok, 1 attached
  Gateway default/edge listener no-front-port: Accepted=False/PortUnavailable Programmed=False/Invalid, 0 attached
  Gateway default/edge listener no-kong-port: Accepted=False/PortUnavailable Programmed=False/Invalid, 0 attached
  Gateway default/edge listener no-secret: Programmed=False/Invalid ResolvedRefs=False/InvalidCertificateRef, 1 attached
  Gateway default/edge listener twin: ok, 1 attached
  Gateway default/edge listener unknown: Accepted=False/UnsupportedProtocol Programmed=False/Invalid, 0 attached
  Gateway default/edge listener wild: ResolvedRefs=False/InvalidRouteKinds, 0 attached
  Gateway default/refused: Accepted=False/ListenersNotValid Programmed=False/Invalid
  Gateway default/refused listener http: Accepted=False/ProtocolConflict Programmed=False/Invalid Conflicted=True/ProtocolConflict, 0 attached
  Gateway default/refused listener https: Accepted=False/UnsupportedValue Programmed=False/Invalid, 0 attached
  Gateway default/refused listener tcp: Accepted=False/ProtocolConflict Programmed=False/Invalid Conflicted=True/ProtocolConflict, 0 attached
  HTTPRoute a/selected parent 0: ok
  HTTPRoute b/not-selected parent 0: Accepted=False/NotAllowedByListeners ResolvedRefs=False/BackendNotFound Programmed=False/NotServed
  HTTPRoute default/any-host parent 0: ok
  HTTPRoute default/deep parent 0: ok
  HTTPRoute default/nowhere parent 0: Accepted=False/NoMatchingParent Programmed=False/NotServed
  HTTPRoute default/nowhere parent 1: Accepted=False/NoMatchingListenerHostname Programmed=False/NotServed
  HTTPRoute default/nowhere parent 2: Programmed=False/NotServed
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.a.selected.0
      id: 89b70c4c-6262-55ed-abba-db093a816d02
      name: httproute.a.selected.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:a', 'k8s-kind:Service', 'k8s-uid:a3abb8c6-1b42-57ce-9391-768a0b60c886', 'k8s-version:v1']
      routes:
        - expression: (net.dst.port > 0) && ((net.dst.port != 80) && (net.dst.port != 8000)) && (http.path ^= "/")
          id: 9eb348b7-080b-5f36-86bb-c7245c4b135b
          name: httproute.a.selected._.0.0
          preserve_host: true
          priority: 35184372092927
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:selected', 'k8s-namespace:a', 'k8s-kind:HTTPRoute', 'k8s-uid:dc5b8f68-a0f1-5fcf-a5c9-7bc9f2d14391', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.any-host.0
      id: 3c88fa3d-b661-56da-a400-75972038f8ee
      name: httproute.default.any-host.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (!(http.host =^ ".example.com")) && (net.dst.port > 0) && ((net.dst.port != 8001) && (net.dst.port != 8080)) && (http.path ^= "/")
          id: 642d0989-1157-5036-89db-068fc8387530
          name: httproute.default.any-host._.0.0
          preserve_host: true
          priority: 35184372092926
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:any-host', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:c8a24767-cac3-5240-8c06-36e1f13255d6', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.deep.0
      id: cb6d33c2-7490-5729-a5b5-01bd2c8e92c6
      name: httproute.default.deep.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "x.y.example.com") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: dfb5ad84-ba9e-5839-9631-64b6da836473
          name: httproute.default.deep.x.y.example.com.0.0
          preserve_host: true
          priority: 44495861190655
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:deep', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4340499f-7652-5480-9c4e-eb0abf9202aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.a.selected.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:a', 'k8s-kind:Service', 'k8s-uid:a3abb8c6-1b42-57ce-9391-768a0b60c886', 'k8s-version:v1']
    - name: httproute.default.any-host.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.deep.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: '*.example.com'
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
    - name: x.y.example.com
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
