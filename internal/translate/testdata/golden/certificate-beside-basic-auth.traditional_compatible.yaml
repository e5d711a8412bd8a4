findings:
  - 'Ingress default/site (advice): the certificate in Secret default/site does not cover site.example.com, so clients that verify it will not connect'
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
        - hosts: [site.example.com]
          id: c14c4a6a-9d91-5ba5-b303-5561edf1d926
          name: default.site.web.site.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:88dc3751-96c7-5579-b0df-76fb34b5ea0f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: 76f9cd96-9daa-5d5f-bfc9-12fc2f774d36
      cert: <cert site>
      key: <key site>
      tags: ['k8s-name:site', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:76f9cd96-9daa-5d5f-bfc9-12fc2f774d36', 'k8s-version:v1']
  snis:
    - name: site.example.com
      certificate: 76f9cd96-9daa-5d5f-bfc9-12fc2f774d36
  consumers:
    - id: c25c1df7-d4cd-5df2-b081-3bf152d76894
      username: demo
      tags: ['k8s-name:demo', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:d04598af-7a2e-57a6-95e9-d1493a51252e', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      basicauth_credentials:
        - username: demo
          password: demo-pass
          tags: ['k8s-name:login', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:dc3d4e4c-dbd2-5ec1-932b-3177e72bf8cf', 'k8s-version:v1']
  plugins:
    - id: b6ad3fc8-18f6-5435-b47f-078e9ca85aa9
      name: basic-auth
      enabled: true
      tags: ['k8s-name:login', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:2a6e814e-7248-5b1f-962e-2954d9279314', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.site.web.site.example.com.80
