findings:
  - 'Ingress default/all (advice): spec.rules[0].http.paths[0] has four kinds of condition, or a regex priority outside 0 to 4095, and so its priority overflows in the router flavor traditional_compatible: it goes before all other routes, and Kong''s router may fail on a later change; use expressions'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: web.default.80.svc
      id: cf23f428-55b9-5029-8ac5-d38dd3bcef09
      name: default.web.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [example.com, '*.example.org', example.*]
          headers:
            X-Version: ['a,b', ~*^v\d]
          id: 19998ae1-12c0-59d8-8a07-89101ed06b42
          name: default.all.web.example.com.80
          methods: [GET, POST]
          paths: ['~/v[12]']
          path_handling: v1
          preserve_host: false
          protocols: [https]
          regex_priority: 7
          strip_path: true
          snis: [example.com]
          tags: ['k8s-name:all', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:26768d44-9c87-58de-80cb-8a08b2301e0d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 308
          request_buffering: false
          response_buffering: false
        - hosts: [forced.example.com]
          id: d6ab3bb2-3dac-56e9-a6a4-46837f3d599c
          name: default.forced.web.forced.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:forced', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a0146f3-a78a-5f37-bad3-7e0f2703e623', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 302
          request_buffering: true
          response_buffering: true
        - hosts: [grpc.example.com]
          id: 27264e7d-fa75-5043-bf53-986afb1ac5c4
          name: default.grpc.web.grpc.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [grpc, grpcs]
          regex_priority: 0
          tags: ['k8s-name:grpc', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:3bb33aec-8d5f-5fcf-b0a1-c694f16dc43e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [mixed.example.com]
          id: 8962e67a-5bea-5525-8cbc-a72ecbf19dde
          name: default.mixed.web.mixed.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:mixed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b0027720-356d-5303-936a-97f209f4f843', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [plain.example.com]
          id: 334528df-e206-56ac-afb5-9e40ddb4b5b4
          name: default.plain.web.plain.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:plain', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:4e0c2ff0-9a39-512a-873f-e76d8829cada', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
