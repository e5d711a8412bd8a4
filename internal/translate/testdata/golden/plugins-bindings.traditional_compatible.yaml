findings:
  - 'Ingress default/web (advice): KongPlugin default/paired is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
  - 'KongClusterPlugin more-metrics (broken): it is not applied globally: Kong takes one global prometheus, and that is KongClusterPlugin metrics'
  - 'KongConsumer default/alice (broken): KongPlugin default/auth is ignored here: Kong cannot bind a plugin of type key-auth to a consumer'
  - 'KongPlugin default/not-global (advice): label global has no effect on a KongPlugin: only a KongClusterPlugin can apply to every route'
  - 'Service default/web (advice): KongPlugin default/paired is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it'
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
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
    - id: 17bcac89-c65d-57e5-83ff-cbb6d907fcf4
      custom_id: alice
      tags: ['k8s-name:by-id', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:fafb58a9-69b8-5a23-a0d7-649a7679d224', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: 5dd2efa0-db6d-5a54-aa16-c42188ab498c
      name: prometheus
      instance_name: metrics
      enabled: true
      tags: ['k8s-name:metrics', 'k8s-kind:KongClusterPlugin', 'k8s-uid:233cac5e-c5a4-5241-a6b0-f02ce8248d9c', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
    - id: 56cadb84-a8be-5c4a-bd74-ff8aa8f0705e
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
    - id: ac05eb53-85cc-575b-b502-cd1c7816766d
      name: rate-limiting
      instance_name: limit-7c38066e3
      config:
        minute: 1
      enabled: true
      tags: ['k8s-name:paired', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:70fdfe15-31a9-5db6-8a09-423e59cf1dc5', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
      consumer: alice
    - id: ed0c2837-896f-5432-b3f9-56702b2e2f85
      name: cors
      enabled: true
      tags: ['k8s-name:on-service', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:71fecdf0-cf1f-5948-b9e1-70b933a4fb4f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      service: default.web.80
    - id: 1d5f0e24-e762-5fe2-b132-1a935824590a
      name: rate-limiting
      instance_name: limit-55ef3f122
      config:
        minute: 1
      enabled: true
      tags: ['k8s-name:paired', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:70fdfe15-31a9-5db6-8a09-423e59cf1dc5', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      service: default.web.80
      consumer: alice
    - id: 7afbe842-050e-5eca-9533-8f0ed98adf48
      name: rate-limiting
      config:
        minute: 2
      enabled: true
      tags: ['k8s-name:own', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b14e3a03-8b46-55cc-8c41-2742e948a2bf', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      consumer: alice
    - id: 6e18eaf8-a146-5e89-8ed9-b1dba77e99d3
      name: rate-limiting
      config:
        minute: 2
      enabled: true
      tags: ['k8s-name:own', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b14e3a03-8b46-55cc-8c41-2742e948a2bf', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      consumer: 17bcac89-c65d-57e5-83ff-cbb6d907fcf4
