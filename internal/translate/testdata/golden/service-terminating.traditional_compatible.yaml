findings:
  - 'Ingress default/stopped (advice): Service default/stopped has no ready endpoint for port 80: check its selector, its targetPort and the readiness of its Pods'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: last.default.80.svc
      id: 7e4d95a2-8a52-55c3-a1e4-5ba1aa2c94b4
      name: default.last.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:last', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:922439db-c14e-5005-a9d5-5a49b6232c57', 'k8s-version:v1']
      routes:
        - hosts: [last.example.com]
          id: a7e47d78-92e1-5e69-84b6-78a14f8079ab
          name: default.last.last.last.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:last', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6d172af9-1fd1-5471-860d-ca49becdf7c1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: replaced.default.80.svc
      id: a9c087f7-6b8f-5ef2-92f4-0d87a0bb8230
      name: default.replaced.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:replaced', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:392acecc-a59f-52f3-ae7b-b524466c71f1', 'k8s-version:v1']
      routes:
        - hosts: [replaced.example.com]
          id: 94dba2c6-2be8-55fe-9da6-547bb3d1b2ae
          name: default.replaced.replaced.replaced.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:replaced', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1ef75bb2-9007-5cf0-951a-269e40c8d441', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: stopped.default.80.svc
      id: 0ddada5c-b59e-5342-82ad-c54225e446e9
      name: default.stopped.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:stopped', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7c3c44a5-7d39-5aac-99fa-ecf368b61498', 'k8s-version:v1']
      routes:
        - hosts: [stopped.example.com]
          id: 116e15c3-213f-5276-b29c-06f478c9951c
          name: default.stopped.stopped.stopped.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:stopped', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:3de33b93-daf3-54c0-92ce-243ce666fcb9', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: last.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:last', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:922439db-c14e-5005-a9d5-5a49b6232c57', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: replaced.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:replaced', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:392acecc-a59f-52f3-ae7b-b524466c71f1', 'k8s-version:v1']
      targets:
        - target: 192.0.2.5:8080
    - name: stopped.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:stopped', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7c3c44a5-7d39-5aac-99fa-ecf368b61498', 'k8s-version:v1']
