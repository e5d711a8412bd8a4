findings:
  - 'Ingress default/closed (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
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
