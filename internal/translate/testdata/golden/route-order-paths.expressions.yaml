findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/admin parent 0: ok
  HTTPRoute default/rewritten parent 0: ok
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 7
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: b.default.80.svc
      id: f7bb78c7-8dc5-5728-b807-824c0c7678f1
      name: default.b.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - expression: (http.host == "nested.example.com") && ((http.path == "/admin") || (http.path ^= "/admin/"))
          id: cca36b64-cf6c-5975-9f18-130951d51910
          name: default.admin.b.nested.example.com.80
          preserve_host: true
          priority: 57178899677200
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6c44d4a4-506d-5165-98c5-a60c4ab2e3b1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "types.example.com") && (http.path ^= "/admin")
          id: 06f97481-d0d7-5b9c-ab4e-5552efade6e3
          name: default.admin.b.types.example.com.80
          preserve_host: true
          priority: 57178899677186
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6c44d4a4-506d-5165-98c5-a60c4ab2e3b1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "between.example.com") && ((http.path == "/api") || (http.path ^= "/api/"))
          id: c27590b3-ea3e-538d-9199-c053952561f3
          name: default.api.b.between.example.com.80
          preserve_host: true
          priority: 57178899677193
          strip_path: false
          tags: ['k8s-name:api', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:c32fc13a-922d-593d-9f9b-1e1b38cfb1ab', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "exact.example.com") && (http.path == "/one")
          id: bca16ee8-fb57-5a78-a1c6-6a6776b14df9
          name: default.exact.b.exact.example.com.80
          preserve_host: true
          priority: 57178899677190
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "exact.example.com") && ((http.path == "/two") || (http.path ^= "/two/"))
          id: 9401a88c-28bd-596b-b2cc-14c572945b06
          name: default.exact.b.exact.example.com.80~8deb6688
          preserve_host: true
          priority: 57178899677189
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: a.default.80.svc
      id: 2cc5b682-a1e6-5736-a3fc-da300208a534
      name: default.a.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - expression: (http.host == "exact.example.com") && ((http.path == "/one") || (http.path ^= "/one/"))
          id: 0dc891f4-06d0-513a-b705-c76f2886a8ae
          name: default.exact.a.exact.example.com.80
          preserve_host: true
          priority: 57178899677189
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "exact.example.com") && (http.path == "/two")
          id: 41000d85-47d2-5e78-bb2d-491bbf5af9e5
          name: default.exact.a.exact.example.com.80~edf4901f
          preserve_host: true
          priority: 57178899677190
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "nested.example.com") && ((http.path ^= "/") || ((http.path == "/static/assets") || (http.path ^= "/static/assets/")))
          id: 753beba5-a799-5e99-b45b-9763236569c0
          name: default.site.a.nested.example.com.80
          preserve_host: true
          priority: 57178899677199
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "between.example.com") && (http.path ^= "/")
          id: b73e164f-0e0f-56af-9d55-b1b8ca5bc6cd
          name: default.site.a.between.example.com.80
          preserve_host: true
          priority: 57178899677192
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "between.example.com") && ((http.path == "/api/v1") || (http.path ^= "/api/v1/"))
          id: 4e972769-e005-5c47-83dd-9ac153ad2b86
          name: default.site.a.between.example.com.80~72f2a2c2
          preserve_host: true
          priority: 57178899677194
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "types.example.com") && (http.path ^= "/")
          id: d15a2a92-3ba7-59be-93c8-ccb5d9265f77
          name: default.site.a.types.example.com.80
          preserve_host: true
          priority: 57178899677185
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "strip.example.com") && (((http.path == "/api/v1") || (http.path ^= "/api/v1/")) || ((http.path == "/api") || (http.path ^= "/api/")))
          id: 0291f77d-a7f8-5970-b6c9-c97766dcd7c0
          name: default.strip.a.strip.example.com.80
          preserve_host: true
          priority: 57178899677193
          strip_path: true
          tags: ['k8s-name:strip', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:9bf03e20-e996-5405-bbeb-0bc1ae2bc557', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.admin.0
      id: f5f8d555-6d74-5d37-873e-8eadd8ba2f7d
      name: httproute.default.admin.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - expression: (http.host == "rewrite.example.com") && (net.dst.port > 0) && ((http.path == "/api/admin") || (http.path ^= "/api/admin/"))
          id: 75604f40-8ed4-5646-a7e8-7c7302abdae3
          name: httproute.default.admin.rewrite.example.com.0.0
          preserve_host: true
          priority: 44633375641599
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8698d132-6d5e-5b68-b910-e105e5e25a8e', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.rewritten.0
      id: 5feadfd9-783d-58be-a9c3-15cf76e5e425
      name: httproute.default.rewritten.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - expression: (http.host == "rewrite.example.com") && (net.dst.port > 0) && (http.path ~ "^/api((?:/[\\s\\S]*)?)$")
          id: 12549763-662b-59fb-bf66-da7a60403b4e
          name: httproute.default.rewritten.rewrite.example.com.0.0
          preserve_host: true
          priority: 44633325309951
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: b.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: a.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.admin.0
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.rewritten.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  plugins:
    - id: 00602267-bb2d-574d-a863-58e5063c44df
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.admin.b.nested.example.com.80
    - id: 8d6789f9-7948-556f-a682-e2289cd3e57d
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.admin.b.types.example.com.80
    - id: 7aa17ae2-a026-5cca-91e6-77996d7f812f
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.admin.rewrite.example.com.0.0
    - id: 1738c4ae-df48-5ac8-a18b-fbb197d695d8
      name: request-transformer
      config:
        replace:
          uri: /v2$(uri_captures[1])
      enabled: true
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.rewritten.rewrite.example.com.0.0
