findings:
  - 'KongConsumer default/stays (broken): Secret default/empty-key: the key key is missing or empty, and a key-auth credential needs it; that credential is left out'
  - 'KongConsumer default/withheld (broken): Secret default/absent does not exist; that credential is left out'
  - 'KongConsumer default/withheld (broken): the consumer is withheld: a credential that cannot be had may be an acl group, and a deny list is in use'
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
    - id: c12ad7d6-249f-5357-9e3f-b89112275532
      username: stays
      tags: ['k8s-name:stays', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:07bd07d9-7625-5efe-8668-d0bae0ff760e', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: fb1a9f62-df64-5bc2-b702-86dfa47fd9b0
      name: acl
      config:
        deny: [banned]
      enabled: true
      tags: ['k8s-name:deny', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:742693f2-06f2-5503-b5c6-0aded74172a0', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.web.web.web.example.com.80
