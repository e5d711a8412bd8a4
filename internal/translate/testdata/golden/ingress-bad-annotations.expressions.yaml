findings:
  - 'Ingress default/grpc-methods (broken): annotation konghq.com/methods cannot apply to a gRPC route; the routes are closed'
  - 'Ingress default/harmless (broken): annotation konghq.com/host-aliases has the item "a.*.com", which is not a host name, which may start with "*." or end with ".*"; it is ignored'
  - 'Ingress default/harmless (broken): annotation konghq.com/https-redirect-status-code must be one of 426, 301, 302, 307, 308, not "303"; it is ignored'
  - 'Ingress default/harmless (broken): annotation konghq.com/regex-priority must be a whole number from -2147483648 to 2147483647, not "high"; it is ignored'
  - 'Ingress default/harmless (broken): annotation konghq.com/strip-path must be true or false, not "yes please"; it is ignored'
  - 'Ingress default/headers (broken): annotation konghq.com/headers.Host cannot match Host: use the rule''s host or konghq.com/host-aliases; the routes are closed'
  - 'Ingress default/headers (broken): annotation konghq.com/headers.x-empty has no value; the routes are closed'
  - 'Ingress default/headers (broken): annotation konghq.com/headers.x-regex has a bad value: it is not a valid regular expression: missing closing ); the routes are closed'
  - 'Ingress default/headers (broken): annotation konghq.com/headers.x.y names a header that Kong cannot match: it allows letters, digits, "-" and "_"; the routes are closed'
  - 'Ingress default/methods (broken): annotation konghq.com/methods has the item "GET;POST", which is not an HTTP method; the routes are closed'
  - 'Ingress default/no-valid-alias (broken): annotation konghq.com/host-aliases has the item "bad host", which is not a host name, which may start with "*." or end with ".*"; it is ignored'
  - 'Ingress default/no-valid-alias (broken): rules without a host are left out, since konghq.com/host-aliases has no valid host to limit them to'
  - 'Ingress default/protocols (broken): annotation konghq.com/protocols has the item "htps", which is not one of grpc, grpcs, http, https; the routes are closed'
  - 'Ingress default/rewrite-gate (broken): annotation konghq.com/rewrite needs --feature-gates=RewriteURIs=true; the routes are closed'
  - 'Ingress default/snis (broken): annotation konghq.com/snis has the item "*.example.com", which is not a DNS name without a wildcard; the routes are closed'
counts:
  ClosedRoutes: 6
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
        - expression: ((http.host == "harmless.example.com") || (http.host == "ok.example.com")) && (http.path ^= "/")
          id: f611dbe9-b7db-5a04-8461-0cf3e14ec55b
          name: default.harmless.web.harmless.example.com.80
          preserve_host: true
          priority: 57178899677185
          strip_path: false
          tags: ['k8s-name:harmless', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:e9b4d831-70c5-5132-8c70-cd2df79906ff', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: ((http.host == "grpc-methods.example.com") && (http.path ^= "/")) && (net.dst.port > 0)
      id: 65a882a0-cf83-5cd2-8b31-0d99c7443892
      name: default.grpc-methods.web.grpc-methods.example.com.80
      preserve_host: true
      priority: 57178899677185
      protocols: [grpc]
      tags: ['k8s-name:grpc-methods', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:f0ea5a15-57a1-50bb-8b9d-72c4d66b859b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "headers.example.com") && (http.path ^= "/")
      id: a03da54a-6d0f-517d-8400-1b7704da946e
      name: default.headers.web.headers.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:headers', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:5955e9da-1b39-5ab2-b359-f4bfce3a708b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "methods.example.com") && (http.path ^= "/")
      id: faaf375e-503b-5d98-b89a-ddafb36b40e8
      name: default.methods.web.methods.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:methods', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:4e7a7186-d9d6-5f8a-ae19-5be429bd6d4b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "protocols.example.com") && (http.path ^= "/")
      id: 0e711d0d-6dda-54b2-a38e-af5b4345ca74
      name: default.protocols.web.protocols.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:protocols', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88f91954-9636-533c-bc24-26abf0c27e6e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "rewrite-gate.example.com") && (http.path ^= "/")
      id: cc2c66e1-4602-5287-8df5-027608794bc9
      name: default.rewrite-gate.web.rewrite-gate.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:rewrite-gate', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:e998cfb6-b50c-5b86-903e-273a77a96569', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "snis.example.com") && (http.path ^= "/")
      id: 7cdf4588-ebf0-5f85-83aa-5a5d7477dfbc
      name: default.snis.web.snis.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:snis', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b3f151b6-2908-5706-a7eb-a86b1b2733d6', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  plugins:
    - id: 21240802-a4f2-5b3d-8240-f4ce88ad7ef5
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:grpc-methods', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:f0ea5a15-57a1-50bb-8b9d-72c4d66b859b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.grpc-methods.web.grpc-methods.example.com.80
    - id: c5d2f7c4-29a2-55f9-aeb2-b2baa0418dd1
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:headers', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:5955e9da-1b39-5ab2-b359-f4bfce3a708b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.headers.web.headers.example.com.80
    - id: fcaffe1c-e3c7-5fbe-a0b2-e7f0ffe63de6
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:methods', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:4e7a7186-d9d6-5f8a-ae19-5be429bd6d4b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.methods.web.methods.example.com.80
    - id: c25d564e-0a3c-513e-95cb-a16a02709872
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:protocols', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88f91954-9636-533c-bc24-26abf0c27e6e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.protocols.web.protocols.example.com.80
    - id: 685f7e0e-89d5-5591-93cc-2e44ea0a3f7c
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:rewrite-gate', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:e998cfb6-b50c-5b86-903e-273a77a96569', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.rewrite-gate.web.rewrite-gate.example.com.80
    - id: 5772f4dd-ec58-5a03-bc1d-78de3651cd7f
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:snis', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b3f151b6-2908-5706-a7eb-a86b1b2733d6', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.snis.web.snis.example.com.80
