findings:
  - 'TCPIngress default/db (broken): host *.example.com is left out: Kong''s traditional router takes no wildcard in a server name'
  - 'TCPIngress default/db (advice): the certificate in Secret default/pair does not cover db.example.com, so clients that verify it will not connect'
  - 'TCPIngress default/shared (broken): TCP port 9053 is not served for it: the router flavor traditional cannot tell TCP from UDP on one port, and UDPIngress default/dns has the other'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: dns.default.53.svc
      id: 85eb3151-c9cb-57aa-9da0-2084e035abab
      name: default.dns.53
      port: 53
      protocol: grpc
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      routes:
        - id: 536fa9e6-8faa-55ab-b87e-21c3bbc8c375
          name: default.web.dns..53
          paths: [/dns/, ~/dns$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: db.default.5432.svc
      id: b4d142a6-9f9a-511a-839d-638f514f7f9a
      name: default.db.5432
      port: 5432
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      routes:
        - id: e9840a9d-4b4e-5009-9e09-a1349fd085b4
          name: default.db.0
          protocols: [tcp, tls]
          destinations:
            - port: 5432
          tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:3a9f7c2e-ecd6-57df-ac30-f1f608325c8f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1', team-a]
        - id: 768ae175-fe28-5d7b-9097-e647173871f1
          name: default.db.1
          protocols: [tcp, tls]
          snis: [db.example.com]
          destinations:
            - port: 9443
          tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:3a9f7c2e-ecd6-57df-ac30-f1f608325c8f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1', team-a]
        - id: d5f70bd4-adaa-5c24-877b-e9d678b4a6ab
          name: default.through.0
          protocols: [tls_passthrough]
          snis: [through.example.com]
          destinations:
            - port: 9443
          tags: ['k8s-name:through', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:7493962e-cbee-5d58-a4b6-c703e002c1a8', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - connect_timeout: 60000
      host: dns.default.53.udp.svc
      id: 1bd2047a-b58f-5679-9f09-9ee812fe6538
      name: default.dns.53.udp
      port: 53
      protocol: udp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      routes:
        - id: 741dbe6e-dd3c-5f17-abc8-5bb21930044d
          name: default.dns.0.udp
          protocols: [udp]
          destinations:
            - port: 9053
          tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:UDPIngress', 'k8s-uid:4e80448f-a1d4-5499-a243-06214c4c50c6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
  upstreams:
    - name: dns.default.53.svc
      algorithm: round-robin
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:1053
    - name: db.default.5432.svc
      algorithm: round-robin
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: dns.default.53.udp.svc
      algorithm: round-robin
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:2053
  certificates:
    - id: a583bda6-b00c-55a7-a9f6-56127ae97d90
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:pair', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:a583bda6-b00c-55a7-a9f6-56127ae97d90', 'k8s-version:v1']
  snis:
    - name: db.example.com
      certificate: a583bda6-b00c-55a7-a9f6-56127ae97d90
