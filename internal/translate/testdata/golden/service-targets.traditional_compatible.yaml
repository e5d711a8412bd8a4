findings:
  - 'Ingress default/web (broken): Service default/absent does not exist; its paths answer 503'
  - 'Ingress default/web (broken): Service default/external is of type ExternalName, so its port must be given as a number, not as "https"; its paths answer 503'
  - 'Ingress default/web (broken): Service default/web has no port 81; its paths answer 503'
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
        - hosts: [example.com]
          id: a890493f-3672-5222-bbc5-8051babc16fb
          name: default.web.web.example.com.80
          paths: [/number/, ~/number$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.default.metrics.svc
      id: b9f390ae-6b61-57a1-80b8-49fd85a7db29
      name: default.web.metrics
      path: /
      port: 90
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 95d6e4cd-ef49-51a4-95db-dee1d749001d
          name: default.web.web.example.com.metrics
          paths: [/target-name/, ~/target-name$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.default.81.svc
      id: a57d3a81-fdd9-5913-bf8c-09ff9ec3c3fc
      name: default.web.81
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 2394771b-bbe1-50f5-9d5e-b7753be8d289
          name: default.web.web.example.com.81
          paths: [/no-port/, ~/no-port$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: external.default.8443.svc
      id: c85e147c-15ea-5387-9ddd-f93105387f65
      name: default.external.8443
      path: /
      port: 8443
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 2a5f35e9-8a41-5e28-ac47-763348006537
          name: default.web.external.example.com.8443
          paths: [/external/, ~/external$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: external.default.https.svc
      id: 05e41aad-7110-5875-b09b-5afb04af9fa9
      name: default.external.https
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 1365c902-66da-5453-a1c4-dd82744f8b99
          name: default.web.external.example.com.https
          paths: [/external-name/, ~/external-name$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: mesh.default.80.svc
      id: d6672a0b-766f-5df5-8a3b-77d1a0bbdece
      name: default.mesh.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:mesh', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:13ea1a57-ff29-58b3-b9fc-109e44b72ff1', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: b49118d0-4f93-5164-bac3-620e5a1bba75
          name: default.web.mesh.example.com.80
          paths: [/mesh/, ~/mesh$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: absent.default.8080.svc
      id: c3300555-f022-5b4b-9b3f-a8a4e3a797e7
      name: default.absent.8080
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:UNKNOWN', 'k8s-namespace:UNKNOWN', 'k8s-kind:Service', 'k8s-uid:00000000-0000-0000-0000-000000000000', 'k8s-group:core', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 9ebbf567-eda1-516d-9c33-373ff387b053
          name: default.web.absent.example.com.8080
          paths: [/absent/, ~/absent$]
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
      targets:
        - target: 192.0.2.1:8080
        - target: 192.0.2.3:8080
          weight: 0
        - target: '[2001:db8::1]:8080'
    - name: web.default.metrics.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:9090
        - target: 192.0.2.3:9090
          weight: 0
    - name: web.default.81.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: external.default.8443.svc
      algorithm: round-robin
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      targets:
        - target: api.example.net:8443
    - name: external.default.https.svc
      algorithm: round-robin
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
    - name: mesh.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:mesh', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:13ea1a57-ff29-58b3-b9fc-109e44b72ff1', 'k8s-version:v1']
      targets:
        - target: mesh.default.svc:80
    - name: absent.default.8080.svc
      algorithm: round-robin
      tags: ['k8s-name:UNKNOWN', 'k8s-namespace:UNKNOWN', 'k8s-kind:Service', 'k8s-uid:00000000-0000-0000-0000-000000000000', 'k8s-group:core', 'k8s-version:v1']
