findings:
  - 'Ingress rival/aliases (broken): a rule for any host, or for one that ends in a wildcard, would take other namespaces'' requests, which --host-ownership allows only a --platform-namespace; its rules for that are left out'
  - 'Ingress rival/aliases (broken): annotation konghq.com/host-aliases has the item "shop.example.com:80", which is not a host name, which may start with "*." or end with ".*"; it is ignored'
  - 'Ingress rival/aliases (broken): host shop.example.com belongs to another namespace; its rules for that are left out'
  - 'Ingress rival/any-host (broken): a rule for any host, or for one that ends in a wildcard, would take other namespaces'' requests, which --host-ownership allows only a --platform-namespace; its rules for that are left out'
  - 'Ingress rival/longer-path (broken): host shop.example.com belongs to another namespace; its certificate is not used for that'
  - 'Ingress rival/longer-path (broken): host shop.example.com belongs to another namespace; its rules for that are left out'
  - 'Ingress rival/solver (broken): host shop.example.com belongs to another namespace; its rules for that are left out'
  - 'Ingress rival/wildcards (broken): host *.example.com covers a host that belongs to another namespace; its certificate is not used for that'
  - 'Ingress rival/wildcards (broken): host *.example.com covers a host that belongs to another namespace; its rules for that are left out'
  - 'Ingress rival/wildcards (broken): host a.shop.example.org belongs to another namespace; its rules for that are left out'
  - 'TCPIngress rival/stream (broken): host shop.example.com belongs to another namespace; its rules for that are left out'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: web.shop.80.svc
      id: 24b7278c-bf6b-539d-bd6b-7c83220ed5b6
      name: shop.web.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      routes:
        - expression: (http.host == "shop.example.com") && ((http.path == "/app") || (http.path ^= "/app/"))
          id: 60e76853-5b40-51a4-9b6c-a7b540f2b6f7
          name: shop.web.web.shop.example.com.80
          preserve_host: true
          priority: 57178899677189
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Ingress', 'k8s-uid:5862d7e1-9245-5fc6-80ae-3a20b6d2df23', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host =^ ".shop.example.org") && (http.path ^= "/")
          id: 1b379c6f-3b3b-50b9-8a8b-0b4250e70cc4
          name: shop.web.web._.shop.example.org.80
          preserve_host: true
          priority: 57174604709889
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Ingress', 'k8s-uid:5862d7e1-9245-5fc6-80ae-3a20b6d2df23', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.rival.80.svc
      id: d709e3f9-6238-557e-b256-711896aca1a5
      name: rival.web.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      routes:
        - expression: (http.host == "rival.example.com") && ((http.path == "/app/admin") || (http.path ^= "/app/admin/"))
          id: 5a207a68-9e7b-5023-b154-4ea831896313
          name: rival.aliases.web.rival.example.com.80
          preserve_host: true
          priority: 57178899677195
          strip_path: false
          tags: ['k8s-name:aliases', 'k8s-namespace:rival', 'k8s-kind:Ingress', 'k8s-uid:e1279d51-c4be-586a-b02d-7e93dd78e572', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "alias.example.com") && ((http.path == "/app/admin") || (http.path ^= "/app/admin/"))
          id: 6ba57c62-2911-5a8d-8d12-4bc268d8dcd7
          name: rival.longer-path.web.shop.example.com.80
          preserve_host: true
          priority: 57178899677195
          strip_path: false
          tags: ['k8s-name:longer-path', 'k8s-namespace:rival', 'k8s-kind:Ingress', 'k8s-uid:377bad65-3bad-5209-9ef8-e8559f5a5394', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.platform.80.svc
      id: d68dadda-ce54-5699-a937-c182e9dd5c68
      name: platform.web.80
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:platform', 'k8s-kind:Service', 'k8s-uid:c2a21cf5-4797-5c2a-83b4-4e97499287e2', 'k8s-version:v1']
      routes:
        - expression: http.path ^= "/"
          id: 9861a1b5-2052-5fc5-9fd5-3d3ddb936c19
          name: platform.catch-all
          preserve_host: true
          priority: 0
          strip_path: false
          tags: ['k8s-name:catch-all', 'k8s-namespace:platform', 'k8s-kind:Ingress', 'k8s-uid:78ed77c2-172a-56e7-8c19-377e9d427d0a', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.rival.80.tcp.svc
      id: 32971940-3467-51e7-add4-909d50c1b142
      name: rival.web.80.tcp
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      routes:
        - expression: net.dst.port == 9000
          id: fe89a87d-92f8-5691-8b4b-3c11b4afc251
          name: rival.stream.1
          priority: 1
          protocols: [tcp, tls]
          tags: ['k8s-name:stream', 'k8s-namespace:rival', 'k8s-kind:TCPIngress', 'k8s-uid:47fe4d41-af50-5b2f-a374-641997600146', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
  upstreams:
    - name: web.shop.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: web.rival.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
    - name: web.platform.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:platform', 'k8s-kind:Service', 'k8s-uid:c2a21cf5-4797-5c2a-83b4-4e97499287e2', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: web.rival.80.tcp.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:rival', 'k8s-kind:Service', 'k8s-uid:508cda0d-e699-512b-8ad7-82c8216a7648', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
  certificates:
    - id: cedb4672-d961-5838-9490-c0fc8768e5d2
      cert: <cert shop.example.com>
      key: <key shop.example.com>
      tags: ['k8s-name:tls', 'k8s-namespace:shop', 'k8s-kind:Secret', 'k8s-uid:cedb4672-d961-5838-9490-c0fc8768e5d2', 'k8s-version:v1']
    - id: 93076427-fa90-519d-bb23-2cca7429d050
      cert: <cert *.example.com>
      key: <key *.example.com>
      tags: ['k8s-name:tls', 'k8s-namespace:rival', 'k8s-kind:Secret', 'k8s-uid:93076427-fa90-519d-bb23-2cca7429d050', 'k8s-version:v1']
  snis:
    - name: shop.example.com
      certificate: cedb4672-d961-5838-9490-c0fc8768e5d2
