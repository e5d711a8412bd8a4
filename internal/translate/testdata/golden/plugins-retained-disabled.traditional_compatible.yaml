findings:
  - 'Ingress default/guarded (broken): KongPlugin default/auth: configFrom: Secret default/auth: the key config must be a mapping of config fields, in JSON or YAML; its routes are closed'
  - 'KongPlugin default/auth (broken): configFrom: Secret default/auth: the key config must be a mapping of config fields, in JSON or YAML; the routes that use it are closed'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  routes:
    - hosts: [guarded.example.com]
      id: 5c366324-a3f1-500a-83cc-f89036ee305e
      name: default.guarded.web.guarded.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  plugins:
    - id: f276720d-c42c-5ae8-8a5e-3de25953f465
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.guarded.web.guarded.example.com.80
