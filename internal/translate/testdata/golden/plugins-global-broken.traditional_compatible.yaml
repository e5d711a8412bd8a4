findings:
  - 'KongClusterPlugin auth (broken): configFrom: Secret platform/absent does not exist; the routes that use it are closed'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  routes:
    - hosts: [web.example.com]
      id: 61f44f8d-19f6-5e14-9076-6b28e2e4a9e7
      name: default.web.web.web.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  plugins:
    - id: e02766af-5fcd-5e81-9add-da23cd9f1fbc
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
