findings:
  - 'Ingress default/held-plugin (broken): KongPlugin default/held does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
  - 'Ingress default/held-service (broken): Service default/held does not exist; its paths answer 503'
  - 'KongConsumer default/demo (broken): Secret default/revoked does not exist; that credential is left out'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 1 attached
  HTTPRoute default/route parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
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
        - hosts: [keys.example.com]
          id: ed5ca628-8363-580d-95da-a032d4bcc4b5
          name: default.keys.web.keys.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:keys', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:29e3a99c-003c-5852-b02c-dfde1ad6a6a2', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: held.default.80.svc
      id: 6e19cc9c-1e9d-57c2-bce9-dd8444278a4a
      name: default.held.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:UNKNOWN', 'k8s-namespace:UNKNOWN', 'k8s-kind:Service', 'k8s-uid:00000000-0000-0000-0000-000000000000', 'k8s-group:core', 'k8s-version:v1']
      routes:
        - hosts: [held-service.example.com]
          id: 3586412e-3c9b-59a0-a666-16d2f4b34a0a
          name: default.held-service.held.held-service.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:held-service', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:01acf51e-abdb-5c23-a18a-d4768253dab3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.route.0
      id: d9fc978c-ce3b-53b9-bd10-421e6b2b3299
      name: httproute.default.route.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [route.example.com]
          id: 357fba06-ec0d-5b03-87b1-aefb27861239
          name: httproute.default.route.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:route', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:61191472-ef42-59e2-a399-d8309818782f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [held-plugin.example.com]
      id: fa8689c2-dcf5-540a-bfd1-274e5a41b1b4
      name: default.held-plugin.web.held-plugin.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:held-plugin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:acf8ce36-4b10-53a4-98a7-7706502704e3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: held.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:UNKNOWN', 'k8s-namespace:UNKNOWN', 'k8s-kind:Service', 'k8s-uid:00000000-0000-0000-0000-000000000000', 'k8s-group:core', 'k8s-version:v1']
    - name: httproute.default.route.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  consumers:
    - id: c25c1df7-d4cd-5df2-b081-3bf152d76894
      username: demo
      tags: ['k8s-name:demo', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:d04598af-7a2e-57a6-95e9-d1493a51252e', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - key: current
          tags: ['k8s-name:current', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:2b3acd8a-1628-547d-b8cf-8c9d5b75b0e7', 'k8s-version:v1']
  plugins:
    - id: d9591680-67ce-5a9c-833a-8394782d3b52
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:held-plugin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:acf8ce36-4b10-53a4-98a7-7706502704e3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.held-plugin.web.held-plugin.example.com.80
    - id: 4d74d99c-d2d3-57d4-a644-98c8b2b93c60
      name: key-auth
      enabled: true
      tags: ['k8s-name:keys', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:a972d31a-fd6b-5ac9-8c86-e3490eb993e0', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.keys.web.keys.example.com.80
