findings:
  - 'Ingress default/guarded (advice): a KongConsumer has a request-transformer of its own, which for its requests runs in place of the one that this route''s spec needs'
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
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: 793cad86-fdd3-506e-b2fa-c36ea964a2b2
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.guarded.web.guarded.example.com.80
    - id: a3584c29-5e62-5a15-8e64-59c07c807ea6
      name: request-transformer
      config:
        replace:
          uri: /v2
      enabled: true
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.guarded.web.guarded.example.com.80
    - id: 958b3146-963a-5761-b022-2b6627ef4d10
      name: request-transformer
      config:
        replace:
          uri: /v2
      enabled: true
      tags: ['k8s-name:open', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:0e3d1f9d-0089-51d9-941a-7f9ef3ed26e5', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.open.web.open.example.com.80
    - id: bd1553b0-2ab0-5156-9fa6-a6f38e56c7c2
      name: request-transformer
      config:
        add:
          headers: ['consumer:1']
      enabled: true
      tags: ['k8s-name:own', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b14e3a03-8b46-55cc-8c41-2742e948a2bf', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      consumer: alice
