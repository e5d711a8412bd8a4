findings:
  - 'HTTPRoute default/b-redirect (broken): spec.rules[0]: plain requests are not all redirected: the router flavor traditional_compatible cannot choose by scheme between this rule and a route on both an HTTP and an HTTPS listener, whose redirected part could outrank a third route; attach that route to the HTTPS listener alone'
  - 'HTTPRoute default/c-redirect (broken): spec.rules[0]: plain requests are not all redirected: the router flavor traditional_compatible cannot choose by scheme between this rule and a route on both an HTTP and an HTTPS listener, whose redirected part could outrank a third route; attach that route to the HTTPS listener alone'
  - 'HTTPRoute default/e-redirect (broken): spec.rules[0]: plain requests are not all redirected: the router flavor traditional_compatible cannot choose by scheme between this rule and a route on both an HTTP and an HTTPS listener, whose redirected part could outrank a third route; attach that route to the HTTPS listener alone'
  - 'HTTPRoute tenant/a-redirect (broken): spec.rules[0]: plain requests are not all redirected: the router flavor traditional_compatible cannot choose by scheme between this rule and a route on both an HTTP and an HTTPS listener, whose redirected part could outrank a third route; attach that route to the HTTPS listener alone'
  - 'Ingress default/b-admin (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 12 attached
  Gateway default/edge listener https: ok, 9 attached
  HTTPRoute default/a-admin parent 0: ok
  HTTPRoute default/a-app parent 0: ok
  HTTPRoute default/b-app parent 0: ok
  HTTPRoute default/b-redirect parent 0: ok
  HTTPRoute default/c-app parent 0: ok
  HTTPRoute default/c-post parent 0: ok
  HTTPRoute default/c-redirect parent 0: ok
  HTTPRoute default/d-admin parent 0: ok
  HTTPRoute default/d-app parent 0: ok
  HTTPRoute default/d-redirect parent 0: ok
  HTTPRoute default/e-admin parent 0: ok
  HTTPRoute default/e-redirect parent 0: ok
  HTTPRoute default/e-web parent 0: ok
  HTTPRoute tenant/a-redirect parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.a-admin.0
      id: 1afac150-1d6a-544c-8fcb-38c02b2e9b47
      name: httproute.default.a-admin.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.a.example.com']
          id: 8f918a98-4fac-538f-b124-c1e9bd730954
          name: httproute.default.a-admin.0.0
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a-admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:244114fe-41a3-54bf-9f8f-9437265ae6ad', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 301
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.a-app.0
      id: 68c2ed4e-aba3-597b-9fac-5595196f90f6
      name: httproute.default.a-app.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.a.example.com']
          id: 35d33899-c1c3-598f-b591-6ea7ca614749
          name: httproute.default.a-app.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a-app', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a5e05f6b-0e80-57fa-8955-142c75f16b73', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.b-app.0
      id: 7e17e282-7a99-59b9-ba85-cd259d322b6f
      name: httproute.default.b-app.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.b.example.com']
          id: fd184d32-99bf-5b6a-8144-2ca1622e2db6
          name: httproute.default.b-app.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:b-app', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:cf62fe4f-6ab7-5a8e-8908-7f0604d0503b', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.c-app.0
      id: d9f855bb-4f51-5f90-912f-9a344b3f91c3
      name: httproute.default.c-app.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [c.example.com]
          id: 9110360b-b16f-56d3-bd7f-056f3804888c
          name: httproute.default.c-app.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:c-app', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:c99e1b16-f84f-599f-85b9-f8e1d7ca5369', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.c-post.0
      id: 243d4f9c-82ee-5b6f-81dd-5fffa56e0391
      name: httproute.default.c-post.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [c.example.com]
          id: de8aeeaf-4b47-5480-b379-05fb5e0746d4
          name: httproute.default.c-post.0.0
          methods: [POST]
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:c-post', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a35474d6-939d-52f1-947f-975c571424f1', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 301
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.d-admin.0
      id: b0ac882b-ef4b-5d0e-8176-4e189180bdc5
      name: httproute.default.d-admin.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.d.example.com']
          id: f1cd0924-4979-5513-96e1-d79641a1a9b2
          name: httproute.default.d-admin.0.0
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:d-admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:b5984204-e52c-5d05-aa60-1565ad6bc77c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [shop.d.example.com]
          id: f3992e11-038e-58b9-bcb6-343b1d556749
          name: httproute.default.d-admin.0.0~2
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:d-admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:b5984204-e52c-5d05-aa60-1565ad6bc77c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 301
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.d-app.0
      id: c24adbfe-822e-5b88-a092-f8dd2206ebbb
      name: httproute.default.d-app.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: ['*.d.example.com']
          id: 38b4cc12-84c8-570d-bc63-ab3cd6f7520d
          name: httproute.default.d-app.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:d-app', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a47aba59-7368-5652-ab4f-07c40d4f602d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [shop.d.example.com]
          id: a43087f6-ffc0-5b88-9df8-99d53bc7bf25
          name: httproute.default.d-app.0.0~2
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:d-app', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a47aba59-7368-5652-ab4f-07c40d4f602d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 301
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.e-admin.0
      id: 825b2fa4-6660-50a1-94df-2f2cb70a45b3
      name: httproute.default.e-admin.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [e.example.com, '*.e.example.com']
          id: 5b1cc03e-13a2-585f-8139-3e12aeebd9b9
          name: httproute.default.e-admin.0.0
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:e-admin', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:74139510-9b05-533a-aa94-02cdfb66d9ec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.e-web.0
      id: ea4cfcac-bb14-5882-93c7-68cbb45c1c6e
      name: httproute.default.e-web.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [e.example.com, '*.e.example.com']
          id: 406fddbf-a148-5968-b294-f7e48ef451e2
          name: httproute.default.e-web.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:e-web', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a57e7693-e33d-5e14-9b93-1511e04b0fab', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: ['*.b.example.com']
      id: 0b67327c-7eb4-5dbd-bcd9-ac7577dcc2ce
      name: default.b-admin.web._.b.example.com.80
      paths: [/admin/, ~/admin$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:b-admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6420261c-de5f-5783-bca8-e46077067d81', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.a-admin.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.a-app.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.b-app.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.c-app.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.c-post.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.d-admin.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.d-app.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.e-admin.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.e-web.0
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
    - id: 827f9bac-c33b-587e-86a5-acd4f3f6a743
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:b-admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6420261c-de5f-5783-bca8-e46077067d81', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.b-admin.web._.b.example.com.80
    - id: 67fe97ca-3888-5edb-8f06-6946042fd1ee
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.a-admin.0.0
    - id: 1e107350-c7ed-5139-b539-9fdd03c3f626
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.c-post.0.0
    - id: 80930817-4a14-5a8e-9ce5-12abaefb77e4
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.d-admin.0.0
    - id: 818c464b-d78b-55ba-b82a-a352ca2ec7db
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.d-admin.0.0~2
    - id: 4ebc0002-5d96-52a7-99cc-4924e1ba9f04
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.e-admin.0.0
