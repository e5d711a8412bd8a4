findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/admin parent 0: ok
  HTTPRoute default/rewritten parent 0: ok
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 3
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
        - hosts: [nested.example.com]
          id: cca36b64-cf6c-5975-9f18-130951d51910
          name: default.admin.b.nested.example.com.80
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6c44d4a4-506d-5165-98c5-a60c4ab2e3b1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [types.example.com]
          id: 06f97481-d0d7-5b9c-ab4e-5552efade6e3
          name: default.admin.b.types.example.com.80
          paths: [/admin]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6c44d4a4-506d-5165-98c5-a60c4ab2e3b1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [between.example.com]
          id: c27590b3-ea3e-538d-9199-c053952561f3
          name: default.api.b.between.example.com.80
          paths: [/api/, ~/api$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:api', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:c32fc13a-922d-593d-9f9b-1e1b38cfb1ab', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [exact.example.com]
          id: bca16ee8-fb57-5a78-a1c6-6a6776b14df9
          name: default.exact.b.exact.example.com.80
          paths: [~/one$]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [exact.example.com]
          id: 9401a88c-28bd-596b-b2cc-14c572945b06
          name: default.exact.b.exact.example.com.80~8deb6688
          paths: [/two/, ~/two$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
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
        - hosts: [exact.example.com]
          id: 0dc891f4-06d0-513a-b705-c76f2886a8ae
          name: default.exact.a.exact.example.com.80
          paths: [/one/, ~/one$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [exact.example.com]
          id: 41000d85-47d2-5e78-bb2d-491bbf5af9e5
          name: default.exact.a.exact.example.com.80~edf4901f
          paths: [~/two$]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:exact', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:062bc938-24dc-51cf-9a91-4dc75ba61677', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [nested.example.com]
          id: 753beba5-a799-5e99-b45b-9763236569c0
          name: default.site.a.nested.example.com.80
          paths: [/, /static/assets/, ~/static/assets$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [between.example.com]
          id: b73e164f-0e0f-56af-9d55-b1b8ca5bc6cd
          name: default.site.a.between.example.com.80
          paths: [/, /api/v1/, ~/api/v1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [types.example.com]
          id: d15a2a92-3ba7-59be-93c8-ccb5d9265f77
          name: default.site.a.types.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [strip.example.com]
          id: 0291f77d-a7f8-5970-b6c9-c97766dcd7c0
          name: default.strip.a.strip.example.com.80
          paths: [/api/, ~/api$, /api/v1/, ~/api/v1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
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
        - hosts: [rewrite.example.com]
          id: 3433309d-7f04-5de2-b079-7c4942ce357f
          name: httproute.default.admin.0.0
          paths: ['~/api/admin/(?:1e80d630){0}', '~/api/admin$(?:1e80d630){0}']
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 1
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
        - hosts: [rewrite.example.com]
          id: e5bd5f00-2057-5075-acfb-ace19a67bf4a
          name: httproute.default.rewritten.0.0
          paths: ['~/api((?:/[\s\S]*)?)$']
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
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
    - id: b0873efb-d337-5a3d-9b5c-c05bb987a848
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.admin.0.0
    - id: 96fcdc29-3503-5f77-b200-85141af454ec
      name: request-transformer
      config:
        replace:
          uri: /v2$(uri_captures[1])
      enabled: true
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.rewritten.0.0
