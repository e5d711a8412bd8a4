findings:
  - 'Ingress default/web (advice): KongPlugin default/admin-header is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
  - 'Ingress default/web (advice): KongPlugin default/gold-limit is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
  - 'KongConsumer default/admin (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; the consumer is withheld'
  - 'KongConsumer default/duplicate (broken): its username is already that of KongConsumer default/admin; the consumer is left out'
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
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  plugins:
    - id: 668610dc-cf04-5bfc-9086-67a4df33da78
      name: rate-limiting
      config:
        minute: 1
      enabled: true
      tags: ['k8s-name:basic-limit', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:d7b14a01-e856-552a-9cf0-4292c05b9820', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
