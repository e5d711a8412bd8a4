findings:
  - 'HTTPRoute team/shop (advice): a Service in another namespace has no ready endpoint for port 80: check its selector, its targetPort and the readiness of its Pods'
  - 'HTTPRoute team/shop (advice): a Service in another namespace is of type ExternalName, so its targetPort 8080 has no effect and Kong connects to port 80: give the backend the number of the port to connect to'
  - 'Ingress default/web (advice): Service default/empty has no ready endpoint for port 80: check its selector, its targetPort and the readiness of its Pods'
  - 'Ingress default/web (advice): Service default/external is of type ExternalName, so its targetPort 8080 has no effect and Kong connects to port 80: give the backend the number of the port to connect to'
  - 'Ingress default/web (advice): Service default/half has no ready endpoint for port 81: check its selector, its targetPort and the readiness of its Pods'
  - 'TCPIngress default/db (advice): Service default/empty has no ready endpoint for port 80: check its selector, its targetPort and the readiness of its Pods'
statuses:
  Gateway team/edge: ok
  Gateway team/edge listener http: ok, 1 attached
  HTTPRoute team/shop parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: empty.default.80.svc
      id: 840ebdab-1a7c-5280-b7e7-acbc30b2f1e0
      name: default.empty.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:empty', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:9c5e2acd-5f40-572d-ab4a-db53d5250c8b', 'k8s-version:v1']
      routes:
        - expression: (http.host == "maintenance.example.com") && ((http.path == "/empty") || (http.path ^= "/empty/"))
          id: 4e09a719-e973-5e21-9749-bcd1c17a9993
          name: default.maintenance.empty.maintenance.example.com.80
          preserve_host: true
          priority: 57178899677191
          strip_path: false
          tags: ['k8s-name:maintenance', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:42602eaa-c707-54e1-bec4-afbf7dcdb16b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "web.example.com") && ((http.path == "/empty") || (http.path ^= "/empty/"))
          id: 5f868719-0abe-52f9-bce5-f6dec3cc3489
          name: default.web.empty.web.example.com.80
          preserve_host: true
          priority: 57178899677191
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: half.default.80.svc
      id: 432af230-9b39-531b-934f-5bab0b78c2a1
      name: default.half.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:half', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:8e9b700b-8367-5521-bcd0-e7d2340742a6', 'k8s-version:v1']
      routes:
        - expression: (http.host == "web.example.com") && ((http.path == "/half") || (http.path ^= "/half/"))
          id: 7ba50841-9173-537f-93af-76972d1ac848
          name: default.web.half.web.example.com.80
          preserve_host: true
          priority: 57178899677190
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: half.default.81.svc
      id: 21b8d41e-bb5c-5920-897b-b75f0189399e
      name: default.half.81
      path: /
      port: 81
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:half', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:8e9b700b-8367-5521-bcd0-e7d2340742a6', 'k8s-version:v1']
      routes:
        - expression: (http.host == "web.example.com") && ((http.path == "/metrics") || (http.path ^= "/metrics/"))
          id: 0ea5e372-abc1-55b3-a7d7-91ddce0c63c4
          name: default.web.half.web.example.com.81
          preserve_host: true
          priority: 57178899677193
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: unborn.default.80.svc
      id: b7c2a8a0-bae8-5252-b810-904d3a2e49be
      name: default.unborn.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:unborn', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:6a3dabf2-71f6-512b-a189-ee4a15744895', 'k8s-version:v1']
      routes:
        - expression: (http.host == "web.example.com") && ((http.path == "/unborn") || (http.path ^= "/unborn/"))
          id: 66f568b6-7e3a-5c3d-89f7-4debd3e899d6
          name: default.web.unborn.web.example.com.80
          preserve_host: true
          priority: 57178899677192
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
        - expression: (http.host == "web.example.com") && ((http.path == "/mesh") || (http.path ^= "/mesh/"))
          id: 8f10f80d-df7f-5ad2-bfa2-ccb2675f5c05
          name: default.web.mesh.web.example.com.80
          preserve_host: true
          priority: 57178899677190
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: external.default.80.svc
      id: 0eba1f33-3acc-58d5-825f-50dab717b737
      name: default.external.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      routes:
        - expression: (http.host == "web.example.com") && ((http.path == "/external") || (http.path ^= "/external/"))
          id: 397f8934-4fcb-50f9-acbc-445bb00eb9d9
          name: default.web.external.web.example.com.80
          preserve_host: true
          priority: 57178899677194
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: external.default.443.svc
      id: 9f876b49-6e02-5f57-9db4-b106c2d12482
      name: default.external.443
      path: /
      port: 443
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      routes:
        - expression: (http.host == "web.example.com") && ((http.path == "/same-port") || (http.path ^= "/same-port/"))
          id: f8be6876-6bc1-50aa-b4b4-7e8bb6a277bd
          name: default.web.external.web.example.com.443
          preserve_host: true
          priority: 57178899677195
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: empty.default.80.tcp.svc
      id: 05f5aafe-e9fa-5436-a6b2-86235d901b51
      name: default.empty.80.tcp
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:empty', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:9c5e2acd-5f40-572d-ab4a-db53d5250c8b', 'k8s-version:v1']
      routes:
        - expression: net.dst.port == 9000
          id: e9840a9d-4b4e-5009-9e09-a1349fd085b4
          name: default.db.0
          priority: 1
          protocols: [tcp, tls]
          tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:3a9f7c2e-ecd6-57df-ac30-f1f608325c8f', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - connect_timeout: 60000
      host: httproute.team.shop.0
      id: 79d228e5-22b1-5a3e-a716-b94d3b2995cd
      name: httproute.team.shop.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:shop', 'k8s-namespace:team', 'k8s-kind:HTTPRoute', 'k8s-uid:2ba1e951-1712-5cab-8c8c-440d90666a4e', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      routes:
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && (http.path ^= "/")
          id: 10739c82-e8c5-5cdf-b4b0-4801e5b2f3ac
          name: httproute.team.shop.shop.example.com.0.0
          preserve_host: true
          priority: 44530220929023
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:team', 'k8s-kind:HTTPRoute', 'k8s-uid:2ba1e951-1712-5cab-8c8c-440d90666a4e', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: empty.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:empty', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:9c5e2acd-5f40-572d-ab4a-db53d5250c8b', 'k8s-version:v1']
    - name: half.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:half', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:8e9b700b-8367-5521-bcd0-e7d2340742a6', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: half.default.81.svc
      algorithm: round-robin
      tags: ['k8s-name:half', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:8e9b700b-8367-5521-bcd0-e7d2340742a6', 'k8s-version:v1']
    - name: unborn.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:unborn', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:6a3dabf2-71f6-512b-a189-ee4a15744895', 'k8s-version:v1']
    - name: mesh.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:mesh', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:13ea1a57-ff29-58b3-b9fc-109e44b72ff1', 'k8s-version:v1']
      targets:
        - target: mesh.default.svc:80
    - name: external.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      targets:
        - target: 192.0.2.9:80
    - name: external.default.443.svc
      algorithm: round-robin
      tags: ['k8s-name:external', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:57d4c651-e3e9-503a-8572-df498a751c13', 'k8s-version:v1']
      targets:
        - target: 192.0.2.9:443
    - name: empty.default.80.tcp.svc
      algorithm: round-robin
      tags: ['k8s-name:empty', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:9c5e2acd-5f40-572d-ab4a-db53d5250c8b', 'k8s-version:v1']
    - name: httproute.team.shop.0
      algorithm: round-robin
      tags: ['k8s-name:shop', 'k8s-namespace:team', 'k8s-kind:HTTPRoute', 'k8s-uid:2ba1e951-1712-5cab-8c8c-440d90666a4e', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      targets:
        - target: 192.0.2.9:80
          weight: 1
  plugins:
    - id: 42b561fb-908d-5eec-9f2c-7325d3536b2b
      name: request-termination
      enabled: true
      tags: ['k8s-name:sorry', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:8a74ef8d-8767-5b07-96a4-2381fd1e8233', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.maintenance.empty.maintenance.example.com.80
