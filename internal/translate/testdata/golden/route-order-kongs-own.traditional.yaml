findings:
  - 'Ingress default/admin (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0].http.paths[0] of Ingress default/writes, which lacks its key-auth, for example POST http://methods.example.com/admin'
  - 'Ingress default/newer (advice): spec.rules[0].http.paths[0] is a duplicate: all its requests go to spec.rules[0].http.paths[0] of Ingress default/older, for example GET http://copy.example.com/v1'
  - 'Ingress default/older (advice): spec.rules[0].http.paths[0] has the same match as spec.rules[0].http.paths[0] of Ingress default/newer, and takes its requests, for example GET http://copy.example.com/v1'
  - 'Ingress default/writes (advice): spec.rules[0].http.paths[0] takes requests from spec.rules[0].http.paths[0] of Ingress default/admin, without its key-auth, for example POST http://methods.example.com/admin'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/narrow parent 0: ok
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
        - hosts: [methods.example.com]
          id: a95b8f56-ea31-5b85-980f-86029cedc218
          name: default.admin.a.methods.example.com.80
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6c44d4a4-506d-5165-98c5-a60c4ab2e3b1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - id: d6ff9d5f-7d06-5486-9533-10308ebbaa0f
          name: default.anywhere.a..80
          paths: [/v1/, ~/v1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:anywhere', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:484d8afb-9baf-5d87-83a5-8aca34821276', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [copy.example.com]
          id: 6fb9ea84-442b-5f47-bd8c-a7b254ab7ad1
          name: default.newer.a.copy.example.com.80
          paths: [~/v\d]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:newer', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:fa34b189-8dda-558f-a856-8d6e5c6f9750', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: c.default.80.svc
      id: eda688c8-5092-589c-b053-f61af7c9e4d8
      name: default.c.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      routes:
        - hosts: [regex.example.com]
          id: 4e2b7efb-da77-5d68-8225-69378c2ace7d
          name: default.numbers.c.regex.example.com.80
          paths: [~/api/admin/\d+]
          path_handling: v0
          preserve_host: true
          regex_priority: 2
          strip_path: false
          tags: ['k8s-name:numbers', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:e7d52c5c-f57f-5e48-9052-9a29c59e9c7c', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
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
        - hosts: [methods.example.com]
          id: 81fede24-eb67-558c-9688-0463a0f6424b
          name: default.writes.b.methods.example.com.80
          methods: [POST]
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:writes', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:a09d16c8-6d88-5bd5-a711-a1b7a4773f8e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [copy.example.com]
          id: 00f7b218-6f73-5eaf-b2ff-980fc860f657
          name: default.older.b.copy.example.com.80
          paths: [~/v\d]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:older', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:fd541a80-a9a0-56b7-af91-95476436673f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.narrow.0
      id: 68b1d60e-b535-5238-9956-c48a6a933f94
      name: httproute.default.narrow.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [narrow.example.com]
          id: a30ef9e7-ccf7-59b4-ae31-1b15c3b00229
          name: httproute.default.narrow.0.0
          paths: [~/v\d]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:narrow', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:fc984799-d710-5027-9fe9-9600a98e47ba', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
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
        - hosts: [regex.example.com]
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
    - connect_timeout: 60000
      host: httproute.default.rewritten.1
      id: 71eb642c-b6c4-5fe1-abb9-eb4a8792f116
      name: httproute.default.rewritten.1
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [regex.example.com]
          id: ad8c6e09-417f-5b28-ba58-3aeb697f262e
          name: httproute.default.rewritten.1.0
          paths: ['~/api/admin/(?:9c7fcafc){0}', '~/api/admin$(?:9c7fcafc){0}']
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: a.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: c.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
    - name: b.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.narrow.0
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.rewritten.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.rewritten.1
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
  plugins:
    - id: 0da2dcde-533f-5829-9870-3e3ad61d3020
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.admin.a.methods.example.com.80
    - id: 96fcdc29-3503-5f77-b200-85141af454ec
      name: request-transformer
      config:
        replace:
          uri: /v2$(uri_captures[1])
      enabled: true
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.rewritten.0.0
