findings:
  - 'Ingress default/closed (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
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
        - hosts: [open.example.com]
          id: ba5043a9-ac1e-5125-bba5-5a95d86717f8
          name: default.open.web.open.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:open', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:0e3d1f9d-0089-51d9-941a-7f9ef3ed26e5', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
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
  plugins:
    - id: f8c77005-33d6-5ed5-803c-4656e7dc2364
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:913cce9c-3891-502b-a510-c36c8a498ad8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.closed.web.closed.example.com.80
    - id: e02129c2-7fc7-54dd-b37f-857818e3d1a7
      name: redirect
      config:
        location: https://example.org/
      enabled: true
      tags: ['k8s-name:moved', 'k8s-kind:KongClusterPlugin', 'k8s-uid:af3c2d63-6882-5f26-a3de-6d07dafc3241', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.open.web.open.example.com.80
