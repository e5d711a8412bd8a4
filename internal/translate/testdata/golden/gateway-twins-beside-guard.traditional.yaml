findings:
  - 'HTTPRoute default/a-plain (advice): spec.rules[0] may lose requests to spec.rules[0] of HTTPRoute default/a-secure, for example GET http://a.example.com/; the router flavor traditional cannot choose by scheme, which takes expressions'
  - 'HTTPRoute default/a-plain (advice): spec.rules[0] may take requests from spec.rules[0] of HTTPRoute default/a-secure, for example GET https://a.example.com/; the router flavor traditional cannot choose by scheme, which takes expressions'
  - 'HTTPRoute default/a-secure (advice): spec.rules[0] may lose requests to spec.rules[0] of HTTPRoute default/a-plain, for example GET https://a.example.com/; the router flavor traditional cannot choose by scheme, which takes expressions'
  - 'HTTPRoute default/a-secure (advice): spec.rules[0] may take requests from spec.rules[0] of HTTPRoute default/a-plain, for example GET http://a.example.com/; the router flavor traditional cannot choose by scheme, which takes expressions'
  - 'HTTPRoute default/b (advice): spec.rules[0]: plain requests are redirected as HTTPS ones are, since the router flavor traditional cannot tell them apart here: give the filter a scheme, or use expressions'
  - 'HTTPRoute default/c-plain (broken): spec.rules[0] is left out where a route for HTTPS has the same match and is closed or has other plugins: the router flavor traditional cannot keep this rule off that route''s requests, which takes expressions'
  - 'HTTPRoute default/d-plain (broken): spec.rules[0] is left out where a route for HTTPS has the same match and is closed or has other plugins: the router flavor traditional cannot keep this rule off that route''s requests, which takes expressions'
statuses:
  GRPCRoute default/a parent 0: ok
  GRPCRoute default/b parent 0: ok
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 6 attached
  Gateway default/edge listener https: ok, 6 attached
  HTTPRoute default/a-plain parent 0: ok
  HTTPRoute default/a-secure parent 0: ok
  HTTPRoute default/b parent 0: ok
  HTTPRoute default/c-plain parent 0: ok
  HTTPRoute default/c-secure parent 0: ok
  HTTPRoute default/d-plain parent 0: ok
  HTTPRoute default/d-secure parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: grpcroute.default.a.0
      id: 5d3d8eb3-c15f-52bd-8a86-da4d840baf1f
      name: grpcroute.default.a.0
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:ee8732fc-0da6-5e00-a6b6-c73dc22e8177', 'k8s-version:v1']
      routes:
        - hosts: [a.example.com]
          id: d7dcec46-b31f-5e38-add7-6588d358ba46
          name: grpcroute.default.a.0.0
          paths: [/shop.Admin/, ~/shop\.Admin$]
          path_handling: v0
          preserve_host: false
          protocols: [grpc, grpcs]
          regex_priority: 0
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:8f29b34d-806f-5be3-8e8e-13f4970df97d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.a-plain.0
      id: 287f6b6c-dc04-50f5-acf0-f6914d2e031d
      name: httproute.default.a-plain.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [a.example.com]
          id: 18f8cc2d-d3fe-5f07-89b0-90ef28c2ea36
          name: httproute.default.a-plain.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a-plain', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:d1413c0b-8e1c-58c5-a00b-9a2d9f361c4d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.a-secure.0
      id: 36438685-1cc8-5f7b-af5c-0e1acfad41f3
      name: httproute.default.a-secure.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [a.example.com]
          id: 74b03e1b-1d3e-5082-85d0-43acfe5a510f
          name: httproute.default.a-secure.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a-secure', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:82322572-b86b-5a29-a213-5500f9d5296c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: grpcroute.default.b.0
      id: 3a28d61d-1ac3-5123-90ce-8d8562f59141
      name: grpcroute.default.b.0
      port: 80
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:ee8732fc-0da6-5e00-a6b6-c73dc22e8177', 'k8s-version:v1']
      routes:
        - hosts: [b.example.com]
          id: bc84a7ec-85d3-545d-bea9-b49b64008d9a
          name: grpcroute.default.b.0.0
          paths: [/shop.Cart/, ~/shop\.Cart$]
          path_handling: v0
          preserve_host: false
          protocols: [grpc, grpcs]
          regex_priority: 0
          tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:a6be7b2e-9c51-5f99-9797-fa5789d08f82', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.c-secure.0
      id: f90e8d6e-c1da-5d2b-bda4-7761b7c3d8af
      name: httproute.default.c-secure.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.c.example.com']
          id: 965175de-c2b3-52b8-818e-5677e3b26e06
          name: httproute.default.c-secure.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:c-secure', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7d17974f-7d60-5d0c-b513-4a4d1310f8d5', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.d-secure.0
      id: 175c5b19-517b-542a-a3df-96f52d5ff3dc
      name: httproute.default.d-secure.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [d.example.com]
          id: 2ced73e9-6484-59d8-9527-3200ce9d70b9
          name: httproute.default.d-secure.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:d-secure', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:41127bef-6fbb-5eea-965c-3a6648e7ca07', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [b.example.com]
      id: 18c64b62-358d-59d1-8c39-a1253d827d83
      name: httproute.default.b.0.0
      paths: [/]
      path_handling: v0
      preserve_host: true
      protocols: [http, https]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2151a97e-0fe7-5e77-9e01-bcd5ef627895', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: grpcroute.default.a.0
      algorithm: round-robin
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:ee8732fc-0da6-5e00-a6b6-c73dc22e8177', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.a-plain.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.a-secure.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: grpcroute.default.b.0
      algorithm: round-robin
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:ee8732fc-0da6-5e00-a6b6-c73dc22e8177', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.c-secure.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.d-secure.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: 76f9cd96-9daa-5d5f-bfc9-12fc2f774d36
      cert: <cert site>
      key: <key site>
      tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:76f9cd96-9daa-5d5f-bfc9-12fc2f774d36', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: 76f9cd96-9daa-5d5f-bfc9-12fc2f774d36
  plugins:
    - id: 6f56b746-a08f-5836-9ddf-f02825719477
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: grpcroute.default.a.0.0
    - id: b6925c1b-ba93-5a41-93a8-d9a7e5c0cbfe
      name: redirect
      config:
        keep_incoming_path: true
        location: https://new.example.com/
        status_code: 302
      enabled: true
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2151a97e-0fe7-5e77-9e01-bcd5ef627895', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.b.0.0
    - id: 269ba1e1-5bfb-5917-804e-cc2d5c2fee1f
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.c-secure.0.0
    - id: ee2b4071-a35e-5e8d-89c6-f4fdf47c513c
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.d-secure.0.0
