findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/both parent 0: ok
  HTTPRoute default/shop parent 0: ok
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 2
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: d.default.80.svc
      id: ec4cbced-37c3-5076-92f1-86e9f33b70b6
      name: default.d.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:d', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a287f04a-56ec-55bd-b397-d9eb74303d63', 'k8s-version:v1']
      routes:
        - id: 5ec8211a-648f-523d-af87-2aa5367f4ca2
          name: default.anywhere.d..80
          paths: [/api/, ~/api$, /other]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:anywhere', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:484d8afb-9baf-5d87-83a5-8aca34821276', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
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
        - hosts: ['*.eu.example.com']
          id: 04b63ff3-f5a7-560b-bf83-175bc25c8279
          name: default.eu.b._.eu.example.com.80
          paths: [~/]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:eu', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:ac3dae6e-a5c4-53a5-8059-1577523f0461', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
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
        - hosts: ['*.example.com']
          id: 31692a1c-4421-53bb-8f42-3c09a23ca6fc
          name: default.wide.c._.example.com.80
          paths: [/api/, ~/api$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:wide', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:24c632ad-1020-5530-88d5-8ea23602c164', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: a.default.80.svc
      id: 2cc5b682-a1e6-5736-a3fc-da300208a534
      name: default.a.80
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - id: 2f4d2aab-15a1-523f-9c5f-affd1fecb106
          name: default.anywhere
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:anywhere', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:484d8afb-9baf-5d87-83a5-8aca34821276', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.both.0
      id: aef028bc-9284-50fd-ac10-2688e1dba872
      name: httproute.default.both.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [both.example.com]
          id: eaceb470-73af-5e5f-b229-d4e6c312771d
          name: httproute.default.both.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:09e64005-fb5c-5dd7-ad06-861244206082', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: ['*.both.test']
          id: a80ccdcb-959e-5b72-815b-f234b7831c20
          name: httproute.default.both.0.0~fa28a640
          paths: [~/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:09e64005-fb5c-5dd7-ad06-861244206082', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.shop.0
      id: 38422aa2-a827-5029-9cdb-beffccf1fe42
      name: httproute.default.shop.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: bd0bd7a4-1313-5311-9e87-6de40186a40b
          name: httproute.default.shop.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: d.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:d', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a287f04a-56ec-55bd-b397-d9eb74303d63', 'k8s-version:v1']
      targets:
        - target: 192.0.2.4:8080
    - name: b.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: c.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:5dbd1a6d-4b8d-5c03-8efb-ed83eb379d71', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
    - name: a.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.both.0
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.shop.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
