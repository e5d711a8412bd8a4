findings: []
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
    - id: 56cadb84-a8be-5c4a-bd74-ff8aa8f0705e
      name: key-auth
      instance_name: auth-eaf7b9be4
      config:
        anonymous: null
        key_names: [x-key]
      enabled: true
      protocols: [https]
      tags: ['k8s-name:inline', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:97bf3e25-a6c9-5c3b-98fc-e24ea3b1952f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
    - id: 668610dc-cf04-5bfc-9086-67a4df33da78
      name: rate-limiting
      config:
        minute: 5
        policy: local
      enabled: true
      tags: ['k8s-name:from-yaml', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:f5e2d9ad-bfaf-559b-8ca5-1e243ed85972', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
    - id: a8edb302-99c6-5e20-847e-2d45fd0510e9
      name: request-transformer
      config:
        add:
          headers: ['a:1', 'b:"}], "c']
        remove:
          headers: [x-debug]
      enabled: true
      tags: ['k8s-name:patched', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:2be191a5-55f1-564e-bc9b-550c3ee50d0d', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
    - id: 5f475ce3-ea1f-579c-9360-46369161ebbc
      name: ip-restriction
      config:
        allow: [192.0.2.0/24]
      enabled: true
      tags: ['k8s-name:cluster', 'k8s-kind:KongClusterPlugin', 'k8s-uid:51487e94-59c8-5592-8183-d39fcd524fa9', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
    - id: 83730685-be43-59d3-8f6e-683c778df1ad
      name: cors
      enabled: false
      tags: ['k8s-name:disabled', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:c8b28eb9-01f8-566b-9718-171824cb8989', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
