findings:
  - 'Ingress default/web (broken): Secret default/absent does not exist; the routes of its hosts are closed'
  - 'Ingress default/web (advice): the certificate in Secret default/one does not cover a.example.org, so clients that verify it will not connect'
  - 'Ingress default/web (advice): the certificate in Secret default/one does not cover own.example.com, so clients that verify it will not connect'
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
        - hosts: [own.example.com]
          id: 6fb4aaa9-72ac-5128-b755-1af514238937
          name: default.web.web.own.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [a.example.org]
          id: 00b83e4f-b129-5095-abcc-afd89bebdeba
          name: default.web.web.a.example.org.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [a.example.com]
      id: 0cfc7427-b2d8-5cd2-bf72-e55ed31b350d
      name: default.web.web.a.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: a.example.org
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
    - name: own.example.com
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
  plugins:
    - id: a31444cc-dd55-5d00-9386-c2ad037c0f1d
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.web.a.example.com.80
