findings:
  - 'Ingress default/both (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'Ingress default/both (advice): access rule nginx.ingress.kubernetes.io/auth-type is for ingress-nginx and keeps nobody out, so the routes count as unguarded while it is there: use a KongPlugin of the type basic-auth, with KongConsumers'
  - 'Ingress default/closed (broken): annotation konghq.com/methods has the item "?", which is not an HTTP method; the routes are closed'
  - 'Ingress default/closed (advice): access rule nginx.ingress.kubernetes.io/auth-type is for ingress-nginx and keeps nobody out, so the routes count as unguarded while it is there: use a KongPlugin of the type basic-auth, with KongConsumers'
  - 'Ingress default/office (advice): access rule nginx.ingress.kubernetes.io/allowlist-source-range is for ingress-nginx and keeps nobody out, so the routes count as unguarded while it is there: use a KongPlugin of the type ip-restriction'
  - 'Ingress default/older (advice): access rule ingress.kubernetes.io/denylist-source-range is for ingress-nginx and keeps nobody out, so the routes count as unguarded while it is there: use a KongPlugin of the type ip-restriction'
  - 'Ingress default/open (advice): annotation nginx.ingress.kubernetes.io/auth-url is for ingress-nginx and has no effect: no annotation or bundled plugin of Kong''s does the same'
  - 'Ingress default/open (advice): annotation nginx.ingress.kubernetes.io/whitelist-source-range is for ingress-nginx and has no effect: use a KongPlugin of the type ip-restriction'
  - 'Ingress default/sso (advice): access rule nginx.ingress.kubernetes.io/auth-url is for ingress-nginx and keeps nobody out, so the routes count as unguarded while it is there: no annotation or bundled plugin of Kong''s does the same'
  - 'Ingress default/sso (advice): annotation nginx.ingress.kubernetes.io/auth-signin is for ingress-nginx and has no effect: no annotation or bundled plugin of Kong''s does the same'
  - 'Ingress default/tuned (advice): annotation nginx.ingress.kubernetes.io/proxy-read-timeout is for ingress-nginx and has no effect: use konghq.com/read-timeout on the Service, in milliseconds'
  - 'Ingress default/tuned (advice): annotations nginx.ingress.kubernetes.io/cors-allow-origin, nginx.ingress.kubernetes.io/enable-cors are for ingress-nginx and have no effect: use a KongPlugin of the type cors'
  - 'Ingress default/tuned (advice): annotations nginx.ingress.kubernetes.io/proxy-buffer-size, nginx.ingress.kubernetes.io/server-snippet are for ingress-nginx and have no effect: no annotation or bundled plugin of Kong''s does the same'
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 4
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
        - hosts: [both.example.com]
          id: 75d01469-06cd-5231-ae2e-124a2f740394
          name: default.both.web.both.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:44c1dfa1-67e6-5566-8851-1aeb861f52b8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [office.example.com]
          id: a4defc82-b60c-5466-bf8b-99aebd039171
          name: default.office.web.office.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:office', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:a7851cc8-0790-584c-815d-657d6c03ae7e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [older.example.com]
          id: cf6b0f85-02cf-55e2-80e0-46197f530bc8
          name: default.older.web.older.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:older', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:fd541a80-a9a0-56b7-af91-95476436673f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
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
        - hosts: [sso.example.com]
          id: 94641ada-73b9-5957-888c-d2d7d3f4c4b5
          name: default.sso.web.sso.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:sso', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:9521971e-6301-5b90-aff0-d4377d0b4a31', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [tuned.example.com]
          id: 5f3e9bb5-d3cd-59e3-a2d5-09d742f9b235
          name: default.tuned.web.tuned.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:tuned', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:62ffe153-512d-5a39-96c3-4979b77e6281', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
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
