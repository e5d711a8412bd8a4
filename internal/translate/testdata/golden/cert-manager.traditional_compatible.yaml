findings: []
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: cm-acme-http-solver-b4n8d.default.8089.svc
      id: 3bfec561-89fb-5272-b182-858e6a854cfc
      name: default.cm-acme-http-solver-b4n8d.8089
      path: /
      port: 8089
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:cm-acme-http-solver-b4n8d', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1a22fb6a-9e6d-52b5-baca-eb3850471bcd', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: e5a53fa9-6ba3-5cfa-a1f3-76a9494e6a47
          name: default.cm-acme-http-solver-x7k2p.cm-acme-http-solver-b4n8d.shop.example.com.8089
          paths: [~/\.well-known/acme-challenge/Zq3_t-9$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:cm-acme-http-solver-x7k2p', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:20c2d881-6f00-5d9b-b404-da701c9313b5', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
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
        - hosts: [shop.example.com]
          id: cb4ab1c0-16e6-5e93-8236-570814484435
          name: default.shop.web.shop.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:9471b4c9-4b75-5bed-8e82-9d0d75aee5d3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: cm-acme-http-solver-b4n8d.default.8089.svc
      algorithm: round-robin
      tags: ['k8s-name:cm-acme-http-solver-b4n8d', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1a22fb6a-9e6d-52b5-baca-eb3850471bcd', 'k8s-version:v1']
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: 337db710-f104-5588-b76f-32806a33196e
      cert: <issued shop.example.com by acme>
      key: <key shop.example.com>
      tags: ['k8s-name:shop-tls', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:337db710-f104-5588-b76f-32806a33196e', 'k8s-version:v1']
  snis:
    - name: shop.example.com
      certificate: 337db710-f104-5588-b76f-32806a33196e
