findings:
  - 'Ingress default/closed (broken): KongPlugin default/moved: configFrom: Secret default/absent does not exist; its routes are closed'
  - 'KongPlugin default/edited (broken): configFrom: Secret default/auth: the key config must be a mapping of config fields, in JSON or YAML; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'KongPlugin default/moved (broken): configFrom: Secret default/absent does not exist; the routes that use it are closed'
  - 'KongPlugin default/refused (refused): refused by Kong: a reason of Kong''s; the last good version is retained, in memory only: a restart of the controller loses it'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 2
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
        - hosts: [kept.example.com]
          id: ab59fb25-ba3a-5db1-80c9-5bbca4d450ec
          name: default.kept.web.kept.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:kept', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:c21c7a1a-0221-576c-bc4f-84a6dbbd0e9b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [closed.example.com]
      id: 81f40a85-cd52-5b8f-b650-04ea3918079b
      name: default.closed.web.closed.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:913cce9c-3891-502b-a510-c36c8a498ad8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  plugins:
    - id: f8c77005-33d6-5ed5-803c-4656e7dc2364
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:913cce9c-3891-502b-a510-c36c8a498ad8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.closed.web.closed.example.com.80
    - id: 70472b51-976c-55a1-a788-e283d142e876
      name: key-auth
      config:
        key_names: [good]
      enabled: true
      tags: ['k8s-name:edited', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:f084498e-ff2a-52c9-8ae7-58c147d042ec', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.kept.web.kept.example.com.80
    - id: 0bd916b6-8488-5469-a693-96d8404b045e
      name: rate-limiting
      config:
        minute: 1
      enabled: true
      tags: ['k8s-name:refused', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:f48dcdd0-d039-562b-a6c7-2c43351877c2', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.kept.web.kept.example.com.80
