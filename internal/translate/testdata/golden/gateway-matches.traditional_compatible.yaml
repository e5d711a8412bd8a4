findings:
  - 'HTTPRoute default/a (broken): spec.rules[1]: matches[3]: the router flavor traditional_compatible cannot match query parameters: that takes expressions; the match is left out'
  - 'HTTPRoute default/a (broken): spec.rules[1]: matches[4]: the router flavor traditional_compatible cannot match query parameters: that takes expressions; the match is left out'
  - 'HTTPRoute default/a (advice): spec.rules[0] loses requests to spec.rules[1].matches[2], for example POST http://a.example.com/a.b with X-Quote: ~*"\; the router flavor traditional_compatible cannot be made to order the two'
  - 'HTTPRoute default/a (advice): spec.rules[1] has the same match as spec.rules[0] of HTTPRoute default/b-ties-with-a, and takes its requests, for example GET http://a.example.com/api'
  - 'HTTPRoute default/a (advice): spec.rules[1] loses requests to spec.rules[1].matches[2], for example POST http://a.example.com/api with X-Quote: ~*"\; the router flavor traditional_compatible cannot be made to order the two'
  - 'HTTPRoute default/a (advice): spec.rules[1].matches[2] has four kinds of condition, or a regex priority outside 0 to 4095, and so its priority overflows in the router flavor traditional_compatible: it goes before all other routes, and Kong''s router may fail on a later change; use expressions'
  - 'HTTPRoute default/b-ties-with-a (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[1] of HTTPRoute default/a, for example GET http://a.example.com/api'
  - 'HTTPRoute default/bad-regex (broken): spec.rules[0]: matches[0]: path: it is not a valid regular expression: missing closing ); the match is left out'
  - 'Service default/web (advice): an endpoint of it is reached over both HTTP/1.1 and HTTP/2, and Kong mixes up their pooled connections, so requests fail at random: give gRPC a port of its own, or set Kong''s upstream_keepalive_pool_size to 0'
statuses:
  GRPCRoute default/calls parent 0: ok
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 3 attached
  HTTPRoute default/a parent 0: PartiallyInvalid=True/UnsupportedValue
  HTTPRoute default/b-ties-with-a parent 0: ok
  HTTPRoute default/bad-regex parent 0: Accepted=False/UnsupportedValue
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 2
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.a.0
      id: 428d6d35-d91c-589c-9e46-7c0dfa6a39af
      name: httproute.default.a.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [a.example.com]
          id: 8d04ddd2-4610-53d0-9329-a2861b8aaded
          name: httproute.default.a.0.0
          paths: [~/a\.b$]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1', 'k8s-named-route-rule:named']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [a.example.com]
          id: ecca5648-2826-5a1d-9547-76b2aed95e22
          name: httproute.default.a.1.0
          paths: [/api/, ~/api$, ~/v\d+]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [a.example.com]
          headers:
            X-Quote: [~*^~\*"\\$]
          id: 4a368999-9b01-545d-ac67-a0e37dfce8ef
          name: httproute.default.a.1.2
          methods: [POST]
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.b-ties-with-a.0
      id: 1e4b5a08-2978-5def-be7f-1f584013c211
      name: httproute.default.b-ties-with-a.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [a.example.com, '*.example.org']
          id: 71cb17ed-2484-5472-9848-8c166a2230eb
          name: httproute.default.b-ties-with-a.0.0
          paths: [/api/, ~/api$]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:b-ties-with-a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:94c644c1-b41d-5bc4-b863-132b032473ba', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: grpcroute.default.calls.0
      id: e15158ca-d9f2-59ff-a52f-4f4cc9778b2b
      name: grpcroute.default.calls.0
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [grpc.example.com]
          id: 2f777bea-a974-5f36-b3af-b62c79732d0a
          name: grpcroute.default.calls.0.0
          paths: [~/shop\.Cart/Add$]
          path_handling: v0
          preserve_host: false
          protocols: [grpc]
          regex_priority: 2
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [grpc.example.com]
          id: f073ee09-c3a1-5c08-8363-bccbee5630a9
          name: grpcroute.default.calls.0.1
          paths: [~/shop\.Cart/, ~/shop\.Cart$]
          path_handling: v0
          preserve_host: false
          protocols: [grpc]
          regex_priority: 1
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [grpc.example.com]
          id: 82f68676-93a8-5a5c-9c3c-36aa0503f341
          name: grpcroute.default.calls.0.2
          paths: ['~/[^/]+/Ping$']
          path_handling: v0
          preserve_host: false
          protocols: [grpc]
          regex_priority: 0
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.a.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.b-ties-with-a.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: grpcroute.default.calls.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
