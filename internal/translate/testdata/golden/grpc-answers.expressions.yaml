findings:
  - 'GRPCRoute default/calls (broken): spec.rules[1]: Service default/absent does not exist; the rule answers Unavailable'
  - 'GRPCRoute default/calls (broken): spec.rules[4]: the filter RequestMirror: no bundled plugin can do this; the rule answers Unavailable'
  - 'GRPCRoute default/closed (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
  - 'HTTPRoute default/http (broken): spec.rules[0]: Service default/absent does not exist; the rule answers 500'
  - 'Ingress default/closed-ingress (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
statuses:
  GRPCRoute default/calls parent 0: ResolvedRefs=False/BackendNotFound PartiallyInvalid=True/UnsupportedValue
  GRPCRoute default/closed parent 0: ok
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 3 attached
  HTTPRoute default/http parent 0: ResolvedRefs=False/BackendNotFound
counts:
  ClosedRoutes: 5
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: grpcroute.default.calls.calls.example.com.0
      id: 2b640503-63cc-5571-b013-91d415df23c0
      name: grpcroute.default.calls.calls.example.com.0
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "calls.example.com") && (net.dst.port > 0) && ((http.path == "/shop.Served") || (http.path ^= "/shop.Served/"))
          id: 6f132c29-1ab6-5c19-8fa7-75d99ebd8ba0
          name: grpcroute.default.calls.calls.example.com.0.0
          preserve_host: true
          priority: 44565318864895
          protocols: [grpc]
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: grpcroute.default.calls.calls.example.com.3
      id: f4cf9a3a-759d-5f3a-9423-b5a09781373e
      name: grpcroute.default.calls.calls.example.com.3
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:idle', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:baea746e-b179-56fb-8598-1b7f93c75ff4', 'k8s-version:v1']
      routes:
        - expression: (http.host == "calls.example.com") && (net.dst.port > 0) && ((http.path == "/shop.NoEndpoints") || (http.path ^= "/shop.NoEndpoints/"))
          id: a971e3f5-76a4-5e51-9dd4-ef7d523ac234
          name: grpcroute.default.calls.calls.example.com.3.0
          preserve_host: true
          priority: 44565654409215
          protocols: [grpc]
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: ((http.host == "closed-ingress.example.com") && (http.path ^= "/")) && (net.dst.port > 0)
      id: 7adde30f-718f-5307-8636-743a065e2175
      name: default.closed-ingress.web.closed-ingress.example.com.80
      preserve_host: true
      priority: 57178899677185
      protocols: [grpc]
      tags: ['k8s-name:closed-ingress', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:0c4b1f9b-1c04-582a-9eb1-265e87e636af', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "calls.example.com") && (net.dst.port > 0) && ((http.path == "/shop.AbsentBackend") || (http.path ^= "/shop.AbsentBackend/"))
      id: 8b69b823-a5c3-56b7-ad89-68f0b907136e
      name: grpcroute.default.calls.calls.example.com.1.0
      preserve_host: true
      priority: 44565788626943
      protocols: [grpc]
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "calls.example.com") && (net.dst.port > 0) && ((http.path == "/shop.NoBackend") || (http.path ^= "/shop.NoBackend/"))
      id: cccb1d4f-986e-5e59-b3f3-ae83d6eaf419
      name: grpcroute.default.calls.calls.example.com.2.0
      preserve_host: true
      priority: 44565520191487
      protocols: [grpc]
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "calls.example.com") && (net.dst.port > 0) && ((http.path == "/shop.Mirrored") || (http.path ^= "/shop.Mirrored/"))
      id: b6403149-86f8-5754-848e-cc53c3571c87
      name: grpcroute.default.calls.calls.example.com.4.0
      preserve_host: true
      priority: 44565453082623
      protocols: [grpc]
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "closed.example.com") && (net.dst.port > 0) && (http.path ^= "/")
      id: a44b3bec-94f7-537a-8d8b-3c93247f5d44
      name: grpcroute.default.closed.closed.example.com.0.0
      preserve_host: true
      priority: 44598940405759
      protocols: [grpc]
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:32ab98c6-3d06-5cf4-ab3f-73d6d6344885', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "http.example.com") && (net.dst.port > 0) && ((http.path == "/shop.AbsentBackend") || (http.path ^= "/shop.AbsentBackend/"))
      id: a6e2b685-44a5-5873-808d-e81f5346a1cb
      name: httproute.default.http.http.example.com.0.0
      preserve_host: true
      priority: 44530371923967
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:http', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f778d76d-4f7e-5c03-b228-9ed650a6cf80', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "http.example.com") && (net.dst.port > 0) && ((http.path == "/shop.NoBackend") || (http.path ^= "/shop.NoBackend/"))
      id: 2e7fe1e5-58b4-53ea-8730-1769777cd812
      name: httproute.default.http.http.example.com.1.0
      preserve_host: true
      priority: 44530338369535
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:http', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f778d76d-4f7e-5c03-b228-9ed650a6cf80', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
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
    - name: grpcroute.default.calls.calls.example.com.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: grpcroute.default.calls.calls.example.com.3
      algorithm: round-robin
      tags: ['k8s-name:idle', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:baea746e-b179-56fb-8598-1b7f93c75ff4', 'k8s-version:v1']
  plugins:
    - id: 94ef75c6-1f0e-54fa-8f63-025e9495dc4a
      name: response-transformer
      config:
        add:
          headers: ['X-Everywhere:yes']
      enabled: true
      tags: ['k8s-name:everywhere', 'k8s-kind:KongClusterPlugin', 'k8s-uid:fad2b165-a9b5-5688-8c77-d55f51c41322', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
    - id: 19a94f8d-5403-5fd2-b077-cc5f5165dfe3
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:closed-ingress', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:0c4b1f9b-1c04-582a-9eb1-265e87e636af', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.closed-ingress.web.closed-ingress.example.com.80
    - id: 931ca416-adcc-5ac3-b5d7-986ed60b2db4
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.calls.calls.example.com.1.0
    - id: dc075799-bc27-5a94-a744-cfb53b570477
      name: request-termination
      config:
        message: This rule has no backend
        status_code: 503
      enabled: true
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.calls.calls.example.com.2.0
    - id: 6813d1a0-a789-594c-8978-11652b3ff0aa
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.calls.calls.example.com.4.0
    - id: 1d98a6e9-f728-54d7-a9c6-e74dbbb88e7d
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:32ab98c6-3d06-5cf4-ab3f-73d6d6344885', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.closed.closed.example.com.0.0
    - id: 2e4a9c47-598d-58fc-b00c-6260a02de525
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:http', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f778d76d-4f7e-5c03-b228-9ed650a6cf80', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.http.http.example.com.0.0
    - id: 5b297479-a467-5ebf-98e5-635496beee53
      name: response-transformer
      config:
        add:
          headers: ['X-Everywhere:yes', 'Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:everywhere', 'k8s-kind:KongClusterPlugin', 'k8s-uid:fad2b165-a9b5-5688-8c77-d55f51c41322', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.http.http.example.com.0.0
    - id: dcfa2da0-4dac-55b5-be7e-454dbadb5336
      name: request-termination
      config:
        message: This rule has no backend
        status_code: 500
      enabled: true
      tags: ['k8s-name:http', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f778d76d-4f7e-5c03-b228-9ed650a6cf80', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.http.http.example.com.1.0
    - id: 9cb80794-c40b-54de-9675-08a59dd5ada3
      name: response-transformer
      config:
        add:
          headers: ['X-Everywhere:yes', 'Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:everywhere', 'k8s-kind:KongClusterPlugin', 'k8s-uid:fad2b165-a9b5-5688-8c77-d55f51c41322', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.http.http.example.com.1.0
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
          headers: ['X-Everywhere:yes', 'Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:12']
      enabled: true
      tags: ['k8s-name:everywhere', 'k8s-kind:KongClusterPlugin', 'k8s-uid:fad2b165-a9b5-5688-8c77-d55f51c41322', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: grpcroute.unmatched
