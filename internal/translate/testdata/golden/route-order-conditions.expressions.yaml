findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/admin parent 0: ok
  HTTPRoute default/site parent 0: ok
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
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && ((http.path == "/admin") || (http.path ^= "/admin/"))
          id: 9daa7436-bc08-57fd-8290-192a2e029c7e
          name: httproute.default.admin.shop.example.com.0.0
          preserve_host: true
          priority: 44530262872063
          protocols: [http]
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
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && (http.path ^= "/")
          id: 72d5841d-08cf-5d35-90d9-a3bd1c2c5346
          name: httproute.default.site.shop.example.com.0.0
          preserve_host: true
          priority: 44530220929023
          protocols: [http]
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
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && (http.headers.x_canary == "yes") && (http.path ^= "/")
          id: feb4dce8-088d-5b11-81f6-2cde24391ebc
          name: httproute.default.site.shop.example.com.1.0
          preserve_host: true
          priority: 44530221060095
          protocols: [http]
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
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && (http.method == "POST") && (http.path ^= "/")
          id: 0e2541e7-77c2-5e0c-a140-460c77e28ae9
          name: httproute.default.site.shop.example.com.2.0
          preserve_host: true
          priority: 44530225123327
          protocols: [http]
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
    - id: 11544680-cff4-5718-b82d-125d4d51f927
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.admin.shop.example.com.0.0
