findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/admin parent 0: ok
  HTTPRoute default/site parent 0: ok
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 2
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.admin.0
      id: f5f8d555-6d74-5d37-873e-8eadd8ba2f7d
      name: httproute.default.admin.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: 3433309d-7f04-5de2-b079-7c4942ce357f
          name: httproute.default.admin.0.0
          paths: [~/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 3073
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8698d132-6d5e-5b68-b910-e105e5e25a8e', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.site.0
      id: 33feefb4-4ce2-56fb-b815-1a00d6e30d22
      name: httproute.default.site.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: 023e607b-bca2-5ec9-a836-4cae0df37ace
          name: httproute.default.site.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:1ca39134-b9a6-57e3-ba55-3cdf6e4eb3ae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.site.1
      id: 370c2000-be44-5dbb-9daa-f3d84c5e8526
      name: httproute.default.site.1
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          headers:
            x-canary: [yes]
          id: bb07b541-cd42-5f34-9829-dc7587a50c44
          name: httproute.default.site.1.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:1ca39134-b9a6-57e3-ba55-3cdf6e4eb3ae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.site.2
      id: 76efd0f4-96c9-54ff-860d-8754c3a0310c
      name: httproute.default.site.2
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: 2222aeb1-96cd-5d61-bcf1-a3e99bccf47d
          name: httproute.default.site.2.0
          methods: [POST]
          paths: [~/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:1ca39134-b9a6-57e3-ba55-3cdf6e4eb3ae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.admin.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.site.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.site.1
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.site.2
      algorithm: round-robin
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
  plugins:
    - id: b0873efb-d337-5a3d-9b5c-c05bb987a848
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.admin.0.0
