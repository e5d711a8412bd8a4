findings:
  - 'GRPCRoute default/denied (broken): KongPlugin shared/guard is in another namespace, and no ReferenceGrant there allows its use; its routes are closed'
  - 'GRPCRoute default/denied (broken): spec.rules[0]: Service shared/web is in another namespace, and no ReferenceGrant there allows its use; the rule answers Unavailable'
  - 'Gateway default/edge (broken): listener denied: Secret shared/two is in another namespace, and no ReferenceGrant there allows its use'
  - 'Gateway default/edge (advice): listener granted: its certificate does not cover a.example.com, so clients that verify it will not connect'
statuses:
  GRPCRoute default/denied parent 0: ResolvedRefs=False/RefNotPermitted
  Gateway default/edge: ResolvedRefs=False/ListenersNotResolved
  Gateway default/edge listener denied: Programmed=False/Invalid ResolvedRefs=False/RefNotPermitted, 0 attached
  Gateway default/edge listener granted: ok, 1 attached
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/granted parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.granted.0
      id: 0852c929-9e0a-5d2f-aec5-ed6965af85cb
      name: httproute.default.granted.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:shared', 'k8s-kind:Service', 'k8s-uid:ea270016-e917-511b-a9c7-b841228322f5', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.com") && (http.path ^= "/")
          id: d517f0c0-4fe6-5686-a1da-ee7d7a89f2a9
          name: httproute.default.granted.a.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http, https]
          strip_path: false
          tags: ['k8s-name:granted', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:b9d93311-f36d-5a1a-9516-25984fa90169', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (http.host == "c.example.com") && (net.dst.port > 0) && (http.path ^= "/")
      id: 01fa0f4f-deb8-556e-8d32-ed3c4f254ef4
      name: grpcroute.default.denied.c.example.com.0.0
      preserve_host: true
      priority: 44427141713919
      protocols: [grpc]
      tags: ['k8s-name:denied', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:a4608bcf-4112-5a85-9ae6-a7477b14514a', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.headers.content_type == "application/grpc") || (http.headers.content_type ^= "application/grpc+")
      id: cc7b9e9d-674a-5c41-a76f-544423c03e03
      name: grpcroute.unmatched
      preserve_host: true
      priority: 0
      strip_path: false
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.granted.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:shared', 'k8s-kind:Service', 'k8s-uid:ea270016-e917-511b-a9c7-b841228322f5', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: 582990d5-b418-5475-b19e-47b562d3ebed
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:shared', 'k8s-kind:Secret', 'k8s-uid:582990d5-b418-5475-b19e-47b562d3ebed', 'k8s-version:v1']
  snis:
    - name: a.example.com
      certificate: 582990d5-b418-5475-b19e-47b562d3ebed
  plugins:
    - id: 4611052d-86e3-570b-87a7-5a065aeb8b58
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:denied', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:a4608bcf-4112-5a85-9ae6-a7477b14514a', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.denied.c.example.com.0.0
    - id: 1471a588-957a-564c-ad75-58ac7491ab63
      name: key-auth
      enabled: true
      tags: ['k8s-name:guard', 'k8s-namespace:shared', 'k8s-kind:KongPlugin', 'k8s-uid:46009f40-3e30-5cbe-a7e8-862b38315552', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.granted.a.example.com.0.0
    - id: dda7b771-e63e-52bf-b66e-ca4c7b198456
      name: request-termination
      config:
        message: no route matches this call
        status_code: 404
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.unmatched
    - id: 5763f7a4-f898-59d3-9a42-2a14dcd07f70
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:12']
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.unmatched
