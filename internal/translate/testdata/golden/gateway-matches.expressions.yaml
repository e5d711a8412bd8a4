findings:
  - 'HTTPRoute default/a (broken): spec.rules[1]: matches[4]: the query parameter "a-b" has more than letters, digits and "_", which is all that Kong can match; the match is left out'
  - 'HTTPRoute default/a (advice): spec.rules[1] has the same match as spec.rules[0] of HTTPRoute default/b-ties-with-a, and takes its requests, for example GET http://a.example.com/api'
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
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && (http.path == "/a.b")
          id: b8010cef-a07b-5aba-86a0-53127dd90fe7
          name: httproute.default.a.a.example.com.0.0
          preserve_host: true
          priority: 44444346748927
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1', 'k8s-named-route-rule:named']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && ((http.path == "/api") || (http.path ^= "/api/"))
          id: 4e2afd75-41b7-5fd7-9157-8e10fccfd2ab
          name: httproute.default.a.a.example.com.1.0
          preserve_host: true
          priority: 44427166879743
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && (http.path ~ "^/v\\d+")
          id: 829b771e-49eb-5ace-8fa3-c1d7db365e94
          name: httproute.default.a.a.example.com.1.1
          preserve_host: true
          priority: 44435765202943
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && (http.method == "POST") && (http.headers.x_quote == "~*\"\\") && (http.path ^= "/")
          id: 39ebed2c-7636-5b06-ba75-0cf0b3aadeb6
          name: httproute.default.a.a.example.com.1.2
          preserve_host: true
          priority: 44427146039295
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && (http.queries.q ~ "^a+$") && (http.path ^= "/")
          id: ead348ab-1ccb-5108-9486-2d9b27f450a7
          name: httproute.default.a.a.example.com.1.3
          preserve_host: true
          priority: 44427141718015
          protocols: [http]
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
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && ((http.path == "/api") || (http.path ^= "/api/"))
          id: 82195d61-c87f-504a-9dd8-9a1f349e954f
          name: httproute.default.b-ties-with-a.a.example.com.0.0
          preserve_host: true
          priority: 44427166879742
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:b-ties-with-a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:94c644c1-b41d-5bc4-b863-132b032473ba', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host =^ ".example.org") && (net.dst.port > 0) && ((http.path == "/api") || (http.path ^= "/api/"))
          id: 90cf0d0e-09f0-5253-be0c-cd9af4a9a9af
          name: httproute.default.b-ties-with-a._.example.org.0.0
          preserve_host: true
          priority: 35631073857535
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:b-ties-with-a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:94c644c1-b41d-5bc4-b863-132b032473ba', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: grpcroute.default.calls.grpc.example.com.0
      id: b5e689df-cd6e-5f4e-83d6-3849960bdfb4
      name: grpcroute.default.calls.grpc.example.com.0
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "grpc.example.com") && (net.dst.port > 0) && (http.path == "/shop.Cart/Add")
          id: a201ac89-8a9f-5d47-ab9e-98432887a756
          name: grpcroute.default.calls.grpc.example.com.0.0
          preserve_host: true
          priority: 44530825302015
          protocols: [grpc]
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "grpc.example.com") && (net.dst.port > 0) && ((http.path == "/shop.Cart") || (http.path ^= "/shop.Cart/"))
          id: fd908fd6-9e04-5791-ae20-dda623e02719
          name: grpcroute.default.calls.grpc.example.com.0.1
          preserve_host: true
          priority: 44530824908799
          protocols: [grpc]
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "grpc.example.com") && (net.dst.port > 0) && (http.path ~ "^/[^/]+/Ping$")
          id: 3c894efd-0968-51dd-916c-fdb421575cda
          name: grpcroute.default.calls.grpc.example.com.0.2
          preserve_host: true
          priority: 44530221453311
          protocols: [grpc]
          tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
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
    - name: grpcroute.default.calls.grpc.example.com.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  plugins:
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
