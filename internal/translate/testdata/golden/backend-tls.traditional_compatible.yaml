findings:
  - 'Ingress default/web (broken): Service default/absent-cert: annotation konghq.com/client-cert: Secret default/absent does not exist; the routes to it are closed'
  - 'Ingress default/web (broken): Service default/expired-ca: annotation konghq.com/ca-certificates-secrets: Secret default/expired: the CA certificate expired at 2025-12-31T23:00:00Z; the routes to it are closed'
  - 'Ingress default/web (broken): Service default/plain: verification and client certificates need the annotation konghq.com/protocol to be https or tls, and the protocol is http; the routes to it are closed'
  - 'Ingress default/web (broken): Service default/unverified: its CA certificates would not be used: set the annotation konghq.com/tls-verify to "true"; the routes to it are closed'
  - 'Service default/absent-cert (broken): annotation konghq.com/client-cert: Secret default/absent does not exist; the routes to it are closed'
  - 'Service default/expired-ca (broken): annotation konghq.com/ca-certificates-secrets: Secret default/expired: the CA certificate expired at 2025-12-31T23:00:00Z; the routes to it are closed'
  - 'Service default/plain (broken): verification and client certificates need the annotation konghq.com/protocol to be https or tls, and the protocol is http; the routes to it are closed'
  - 'Service default/unverified (broken): its CA certificates would not be used: set the annotation konghq.com/tls-verify to "true"; the routes to it are closed'
counts:
  ClosedRoutes: 4
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: mutual.default.80.svc
      id: 1dfc540a-9185-5ec7-8909-da5e73892423
      name: default.mutual.80
      path: /
      port: 80
      protocol: https
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:mutual', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:0528dcd8-a5b2-506b-a707-4c674f3d123c', 'k8s-version:v1']
      tls_verify: true
      ca_certificates: [00000000-0000-4000-8000-000000000001, 6acc0197-f7e6-5438-8dda-d229136bb833, 20a8ebb8-4b66-56bc-a551-5fa5c05a7230]
      client_certificate: 7b2bc865-1d2f-5884-8eb9-28ec6f0b369a
      routes:
        - hosts: [example.com]
          id: ea195310-b46f-5cef-ba8f-a37474c1ebba
          name: default.web.mutual.example.com.80
          paths: [/mutual/, ~/mutual$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: impostor.default.80.svc
      id: 77281fbf-d5b8-580a-8ffb-448dd808332a
      name: default.impostor.80
      path: /
      port: 80
      protocol: https
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:impostor', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:09e5ca19-cd9d-5ce0-b6e2-e1f15027f52c', 'k8s-version:v1']
      tls_verify: true
      ca_certificates: [c9cc4a6e-dcb1-5e3b-a11e-cc2898953ffe]
      routes:
        - hosts: [example.com]
          id: bfe0367f-5c6f-599b-ab7e-733eba12495f
          name: default.web.impostor.example.com.80
          paths: [/impostor/, ~/impostor$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [example.com]
      id: 94dc5d5b-68f2-5f5c-9d22-1741f3083b53
      name: default.web.absent-cert.example.com.80
      paths: [/absent-cert/, ~/absent-cert$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [example.com]
      id: cfd0f0b6-7005-5f0d-a8bf-fa75cdd7fdbb
      name: default.web.expired-ca.example.com.80
      paths: [/expired-ca/, ~/expired-ca$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [example.com]
      id: f510615a-1a6b-5698-b392-3a641d6a4c10
      name: default.web.plain.example.com.80
      paths: [/plain/, ~/plain$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [example.com]
      id: cf6b35a3-20e2-5950-b6f5-b3777d8972d6
      name: default.web.unverified.example.com.80
      paths: [/unverified/, ~/unverified$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: mutual.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:mutual', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:0528dcd8-a5b2-506b-a707-4c674f3d123c', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: impostor.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:impostor', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:09e5ca19-cd9d-5ce0-b6e2-e1f15027f52c', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
  certificates:
    - id: 0d832e7f-7b02-542c-95a3-aa3a8dcaa224
      cert: <cert client>
      key: <key client>
      tags: ['k8s-name:client', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:0d832e7f-7b02-542c-95a3-aa3a8dcaa224', 'k8s-version:v1']
    - id: 7b2bc865-1d2f-5884-8eb9-28ec6f0b369a
      cert: <cert client>
      key: <key client>
      tags: ['k8s-name:client', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:0d832e7f-7b02-542c-95a3-aa3a8dcaa224', 'k8s-version:v1']
  ca_certificates:
    - id: 00000000-0000-4000-8000-000000000001
      cert: <ca one>
      tags: ['k8s-name:labelled', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:3e40d690-9229-5cf0-be85-59857dac693c', 'k8s-version:v1']
    - id: 6acc0197-f7e6-5438-8dda-d229136bb833
      cert: <ca two>
      tags: ['k8s-name:bundle', 'k8s-namespace:default', 'k8s-kind:ConfigMap', 'k8s-uid:9a74ac73-c9a3-5d0d-97fa-01e31edcc4ca', 'k8s-version:v1']
    - id: 20a8ebb8-4b66-56bc-a551-5fa5c05a7230
      cert: <ca three>
      tags: ['k8s-name:bundle', 'k8s-namespace:default', 'k8s-kind:ConfigMap', 'k8s-uid:9a74ac73-c9a3-5d0d-97fa-01e31edcc4ca', 'k8s-version:v1']
    - id: c9cc4a6e-dcb1-5e3b-a11e-cc2898953ffe
      cert: <ca other>
      tags: ['k8s-name:same-id', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:9793a250-b87f-5d75-a82d-5671a8c66e11', 'k8s-version:v1']
  plugins:
    - id: 360651d4-af71-5093-b80d-0bbf445d0b1e
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.absent-cert.example.com.80
    - id: 3c278e78-bdbb-5cb0-808c-9b0400865a06
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.expired-ca.example.com.80
    - id: 9fb3c386-1a29-5f09-8e4d-91b6823afdfc
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.plain.example.com.80
    - id: 19bfeb3f-f9ee-5905-813a-0fa5421ca912
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.web.unverified.example.com.80
