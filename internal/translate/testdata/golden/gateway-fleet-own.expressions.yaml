findings:
  - 'Gateway default/edge (advice): listener narrow: its certificate does not cover a.example.com, so clients that verify it will not connect'
  - 'HTTPRoute default/own (advice): KongPlugin default/limit is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener https: OverlappingTLSConfig=True/OverlappingHostnames, 0 attached
  Gateway default/edge listener narrow: OverlappingTLSConfig=True/OverlappingHostnames, 1 attached
  HTTPRoute default/own parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.own.0
      id: ba387b80-7f4f-5d4b-a333-6a83166b87b5
      name: httproute.default.own.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.com") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: 5b576a3f-4d83-5850-a32a-54e40749ea68
          name: httproute.default.own.a.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:own', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f069ecc0-2421-5054-b6f0-af6f0799485c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (net.protocol == "https") && (net.dst.port > 0) && (tls.sni != "a.example.com") && (http.host == "a.example.com")
      id: 0da0757b-07f6-5d03-a48b-d145813922b4
      name: gateway.default.edge.https.misdirected
      preserve_host: true
      priority: 70368744177663
      strip_path: false
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.protocol == "https") && (net.dst.port > 0) && (tls.sni == "a.example.com") && (http.host != "a.example.com")
      id: 55df38bc-40db-5150-9569-dfcf380527f6
      name: gateway.default.edge.narrow.misdirected
      preserve_host: true
      priority: 70368744177663
      strip_path: false
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.own.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
    - name: a.example.com
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
  plugins:
    - id: 2d204100-6db7-5cd0-a4d7-f37e27125ba0
      name: request-termination
      config:
        message: Misdirected Request
        status_code: 421
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: gateway.default.edge.https.misdirected
    - id: caaa5d33-2475-5276-8823-9fe76779d197
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: gateway.default.edge.https.misdirected
    - id: 45abb8f8-b814-51e3-a39d-315417aad13f
      name: request-termination
      config:
        message: Misdirected Request
        status_code: 421
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: gateway.default.edge.narrow.misdirected
    - id: 3a2b92c6-c55c-56c7-beed-976dad0161b7
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: gateway.default.edge.narrow.misdirected
