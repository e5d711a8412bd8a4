findings:
  - 'Ingress default/bad (broken): annotation konghq.com/rewrite has a "$" without a capture number: write "\$" for a dollar sign; the routes are closed'
  - 'Ingress default/captures (advice): KongPlugin default/paired is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
  - 'Ingress default/clash (broken): route default.clash.web.clash.example.com.80 is closed: KongPlugin default/sets-uri and the plugin that its own spec needs are both of type request-transformer and cannot be merged, and Kong runs only one'
counts:
  ClosedRoutes: 2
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
        - expression: (http.host == "example.com") && (http.path ~ "^/v1/(.*)")
          id: ac23478e-c4eb-50d9-a60b-415ed831191e
          name: default.captures.web.example.com.80
          preserve_host: true
          priority: 57178899677192
          strip_path: false
          tags: ['k8s-name:captures', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:06a0c96b-f11d-5929-be60-5fc9e3466a29', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: transformed.default.80.svc
      id: 1764ec43-345a-52e0-80a5-3e4699c0f4a9
      name: default.transformed.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:transformed', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7510da72-314a-59f3-a48e-ae2d850dad87', 'k8s-version:v1']
      routes:
        - expression: (http.host == "inherits.example.com") && (http.path ^= "/")
          id: a034e5a3-3d9c-5a55-9151-dafabca87597
          name: default.inherits.transformed.inherits.example.com.80
          preserve_host: true
          priority: 57178899677185
          strip_path: false
          tags: ['k8s-name:inherits', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:751fb27d-c667-5da6-83f6-b14c16f003a6', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (http.host == "bad.example.com") && (http.path ^= "/")
      id: af06b791-b5b3-5ace-ae4f-3c5542040b75
      name: default.bad.web.bad.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:bad', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:86590b00-89c1-508f-ae75-5dacd8cb83aa', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "clash.example.com") && (http.path ^= "/")
      id: 2e97b8d5-67ae-5aff-b47d-ed95edf0726a
      name: default.clash.web.clash.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:clash', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:d51068c1-5234-5e12-9d49-9741f216260d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: transformed.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:transformed', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7510da72-314a-59f3-a48e-ae2d850dad87', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: ebc97b85-49f0-53a0-923f-47e2f2ec982a
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:bad', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:86590b00-89c1-508f-ae75-5dacd8cb83aa', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.bad.web.bad.example.com.80
    - id: 5324f521-a8fc-58a8-9504-e2898641e854
      name: request-transformer
      config:
        add:
          headers: ['route:1']
        replace:
          uri: /v2/$(uri_captures[1])/$("$")(os.exit())
      enabled: true
      tags: ['k8s-name:on-route', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:75b06490-5ba6-57c7-8a17-1e3c0bd3d953', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.captures.web.example.com.80
    - id: 8605743b-7b9d-5db5-a9dc-e0772895e8f8
      name: request-transformer
      config:
        add:
          headers: ['pair:1']
        replace:
          uri: /v2/$(uri_captures[1])/$("$")(os.exit())
      enabled: true
      tags: ['k8s-name:paired', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:70fdfe15-31a9-5db6-8a09-423e59cf1dc5', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.captures.web.example.com.80
      consumer: alice
    - id: 0d219ba8-3303-5537-9478-481289ff9ec5
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:clash', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:d51068c1-5234-5e12-9d49-9741f216260d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.clash.web.clash.example.com.80
    - id: 62c706ce-6852-5e2e-88e2-f3ecf32b0fc6
      name: request-transformer
      config:
        add:
          headers: ['service:1']
        replace:
          uri: /
      enabled: true
      tags: ['k8s-name:on-service', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:71fecdf0-cf1f-5948-b9e1-70b933a4fb4f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.inherits.transformed.inherits.example.com.80
    - id: 342dc88d-d964-5ff0-84b7-b6d8ac52b6a3
      name: request-transformer
      config:
        add:
          headers: ['service:1']
      enabled: true
      tags: ['k8s-name:on-service', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:71fecdf0-cf1f-5948-b9e1-70b933a4fb4f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      service: default.transformed.80
