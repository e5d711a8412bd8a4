findings: []
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: b.default.80.svc
      id: f7bb78c7-8dc5-5728-b807-824c0c7678f1
      name: default.b.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [c.example.com]
          id: 70d3d6b1-5dc7-558f-972d-90f1943fe393
          name: default.a.b.c.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:3f7ab4ee-edd1-5c19-a477-ae7f08428432', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: c.default.80.svc
      id: eda688c8-5092-589c-b053-f61af7c9e4d8
      name: default.c.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      routes:
        - hosts: [example.com]
          id: 0f1ff231-ede2-5b20-8de3-144c5182c5c6
          name: default.a.b.c.example.com.80~2
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a.b', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1de7626e-2311-51dd-b070-b3e8672c3ffb', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: b.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
    - name: c.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
