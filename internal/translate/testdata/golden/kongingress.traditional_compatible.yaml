findings:
  - 'KongIngress default/refused (refused): refused by Kong: a reason of Kong''s; the defaults are used'
  - 'Service default/absent (broken): annotation konghq.com/override: KongIngress default/absent does not exist; the defaults are used'
  - 'Service default/refused (refused): KongIngress default/refused: refused by Kong: a reason of Kong''s; the defaults are used'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: plain.default.80.svc
      id: 6282bcc0-8d78-5455-b1a7-084a5bb9328e
      name: default.plain.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:plain', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:cd7de256-d10b-55b1-8651-bb6be4a8163d', 'k8s-version:v1']
      routes:
        - id: 96267992-135a-510f-b505-92fad57d09e9
          name: default.web.plain..80
          paths: [/plain/, ~/plain$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: overridden.default.80.svc
      id: 9da02f60-7311-56a7-89cd-bdb1d401c806
      name: default.overridden.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:overridden', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:4402bb5d-cf2c-5d63-8a2d-d7d76d199dcc', 'k8s-version:v1']
      routes:
        - id: f300d7e1-b0fc-55dd-97a8-e49275035180
          name: default.web.overridden..80
          paths: [/overridden/, ~/overridden$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: absent.default.80.svc
      id: a4eb23e6-7552-5c5f-9424-6143102bff52
      name: default.absent.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:absent', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:47474af2-016d-5973-8ddd-7c696549987d', 'k8s-version:v1']
      routes:
        - id: 1582c594-4d9b-5180-8868-75f46e12eedb
          name: default.web.absent..80
          paths: [/absent/, ~/absent$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: refused.default.80.svc
      id: 6de24272-49c4-562a-8aa9-0ee39b14787a
      name: default.refused.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:refused', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e2a8215f-fffd-508d-b92f-d19c7d85d27f', 'k8s-version:v1']
      routes:
        - id: 59b0c62a-08f3-5e4d-890d-02c862ea0780
          name: default.web.refused..80
          paths: [/refused/, ~/refused$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: plain.default.80.svc
      host_header: override.example.com
      algorithm: consistent-hashing
      slots: 100
      healthchecks:
        active:
          healthy:
            interval: 5
            successes: 2
          http_path: /health
          type: http
          unhealthy:
            http_failures: 3
            interval: 5
        passive:
          unhealthy:
            timeouts: 4
        threshold: 12.5
      hash_on: header
      hash_fallback: query_arg
      hash_on_header: x-user
      hash_fallback_query_arg: user
      tags: ['k8s-name:plain', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:cd7de256-d10b-55b1-8651-bb6be4a8163d', 'k8s-version:v1']
    - name: overridden.default.80.svc
      host_header: annotation.example.com
      algorithm: consistent-hashing
      slots: 100
      healthchecks:
        active:
          healthy:
            interval: 5
            successes: 2
          http_path: /health
          type: http
          unhealthy:
            http_failures: 3
            interval: 5
        passive:
          unhealthy:
            timeouts: 4
        threshold: 12.5
      hash_on: ip
      hash_fallback: query_arg
      hash_fallback_query_arg: user
      tags: ['k8s-name:overridden', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:4402bb5d-cf2c-5d63-8a2d-d7d76d199dcc', 'k8s-version:v1']
    - name: absent.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:absent', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:47474af2-016d-5973-8ddd-7c696549987d', 'k8s-version:v1']
    - name: refused.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:refused', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e2a8215f-fffd-508d-b92f-d19c7d85d27f', 'k8s-version:v1']
