findings:
  - 'Ingress default/bad-protocol (broken): Service default/bad-protocol: annotation konghq.com/protocol must be one of grpc, grpcs, http, https, tcp, tls, tls_passthrough, udp, not "htps"; the routes to it are closed'
  - 'Service default/bad (broken): annotation konghq.com/host-header must be a host name with or without a port, not "a b"; it is ignored'
  - 'Service default/bad (broken): annotation konghq.com/path must be a URL path that starts with "/" and has no "//", not "api"; it is ignored'
  - 'Service default/bad (broken): annotation konghq.com/read-timeout must be a whole number from 1 to 2147483646, not "0"; it is ignored'
  - 'Service default/bad (broken): annotation konghq.com/retries must be a whole number from 0 to 32767, not "many"; it is ignored'
  - 'Service default/bad-protocol (broken): annotation konghq.com/protocol must be one of grpc, grpcs, http, https, tcp, tls, tls_passthrough, udp, not "htps"; the routes are closed'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: bad.default.80.svc
      id: 777811ad-ed43-5968-b714-840c5fa7af75
      name: default.bad.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:bad', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5b26481d-9c26-5c9b-b027-6e8b310b2b1a', 'k8s-version:v1']
      routes:
        - hosts: [bad.example.com]
          id: 1880ff9e-3676-5d35-913b-3dc3f25ba291
          name: default.bad.bad.bad.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:bad', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:86590b00-89c1-508f-ae75-5dacd8cb83aa', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 1000
      host: good.default.80.svc
      id: 97493b0f-bef1-5bb3-ab18-ee0dba693021
      name: default.good.80
      path: /api/v1
      port: 80
      protocol: https
      read_timeout: 2000
      retries: 0
      write_timeout: 3000
      tags: ['k8s-name:good', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:b46e1f1e-8d52-5fa8-a0fe-1c84df550c61', 'k8s-version:v1']
      tls_verify: true
      tls_verify_depth: 2
      routes:
        - hosts: [good.example.com]
          id: 72267bfe-5153-5f28-b7a0-1f702d071983
          name: default.good.good.good.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:good', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:50fbc365-d848-54cd-ab91-090b8e759c34', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: grpc.default.80.svc
      id: 288f2cce-e5e8-5cc3-a34e-f9c4f0fda6c7
      name: default.grpc.80
      port: 80
      protocol: grpcs
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:grpc', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:92372357-6353-5057-8330-3564baf1deeb', 'k8s-version:v1']
      routes:
        - hosts: [grpc.example.com]
          id: 71ec9d58-efe6-5d6f-8b7c-c9e9085936a6
          name: default.grpc.grpc.grpc.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:grpc', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:3bb33aec-8d5f-5fcf-b0a1-c694f16dc43e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [bad-protocol.example.com]
      id: 62cf99fe-1f62-5482-95c7-5d040aaa2409
      name: default.bad-protocol.bad-protocol.bad-protocol.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:bad-protocol', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:573b5134-6ff9-582e-912f-23859f970d2d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: bad.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:bad', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5b26481d-9c26-5c9b-b027-6e8b310b2b1a', 'k8s-version:v1']
    - name: good.default.80.svc
      host_header: internal.example.com:8443
      algorithm: round-robin
      tags: ['k8s-name:good', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:b46e1f1e-8d52-5fa8-a0fe-1c84df550c61', 'k8s-version:v1']
    - name: grpc.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:grpc', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:92372357-6353-5057-8330-3564baf1deeb', 'k8s-version:v1']
  plugins:
    - id: 611046e8-0d14-59ff-8f2f-0897ee99058f
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:bad-protocol', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:573b5134-6ff9-582e-912f-23859f970d2d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.bad-protocol.bad-protocol.bad-protocol.example.com.80
