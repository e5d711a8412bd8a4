findings:
  - 'Ingress default/absent (broken): KongPlugin default/nothing does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'Ingress default/foreign (broken): KongPlugin other/auth is in another namespace, and no ReferenceGrant there allows its use; its routes are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'Ingress default/no-secret (broken): KongPlugin default/no-secret: configFrom: Secret default/absent does not exist; its routes are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'Ingress default/observed (broken): KongPlugin default/log: configFrom: Secret default/absent does not exist; its routes are served without it'
  - 'Ingress default/twice (broken): KongPlugin default/one and KongPlugin default/two are both of type rate-limiting and cannot be merged, and Kong runs only one; its routes are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'KongConsumer default/limited (broken): KongPlugin default/missing-limit does not exist, nor does a KongClusterPlugin of that name with our ingress class; the consumer is served without it'
  - 'KongPlugin default/log (broken): configFrom: Secret default/absent does not exist; the routes that use it are served without it'
  - 'KongPlugin default/no-secret (broken): configFrom: Secret default/absent does not exist; the routes that use it are served without it, and would be closed but for --unresolved-plugin=skip'
  - 'Service default/guarded (broken): KongPlugin default/no-secret: configFrom: Secret default/absent does not exist; the routes to it are served without it, and would be closed but for --unresolved-plugin=skip'
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 5
  ReorderedRoutes: 0
  RetainedVersions: 0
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
        - hosts: [absent.example.com]
          id: 39896995-f630-564d-8866-f5d57e5702f9
          name: default.absent.web.absent.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:absent', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:017bb0da-d347-537e-912b-bcc5651a7f89', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [foreign.example.com]
          id: db59f6b3-8d11-5f32-8ed7-d1f203d3602c
          name: default.foreign.web.foreign.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:foreign', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:719072be-2998-5662-bb28-c5f496da8582', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [no-secret.example.com]
          id: 35035b07-2334-5818-8965-eb31440b8025
          name: default.no-secret.web.no-secret.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:no-secret', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:ee92a3be-0683-544e-82ce-4c9ee4b8795b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [observed.example.com]
          id: a173fc09-7392-5277-97c0-60172e396a7b
          name: default.observed.web.observed.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:observed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:5592e562-4aff-56ee-be7d-f8a4592099cb', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [twice.example.com]
          id: 99f6fde9-30f1-53ee-982c-54b16b5ddb07
          name: default.twice.web.twice.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:twice', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b5330a31-bd14-511f-b51a-48269166112c', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: guarded.default.80.svc
      id: 60ac7c8d-7420-5770-a8af-4c074144f503
      name: default.guarded.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:afd0bcb4-8cd8-5b7d-8b8b-35b326f430c2', 'k8s-version:v1']
      routes:
        - hosts: [through-service.example.com]
          id: d805192c-ed77-5655-b945-1a7fe300e509
          name: default.through-service.guarded.through-service.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:through-service', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:25003f32-b539-53a2-bb2a-e8396d0ff6c1', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: guarded.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:afd0bcb4-8cd8-5b7d-8b8b-35b326f430c2', 'k8s-version:v1']
  consumers:
    - id: bd9eb302-edb8-568e-9726-5134564b491c
      username: limited
      tags: ['k8s-name:limited', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:387bfde1-ca6a-56d6-a147-926a2f088b2c', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: 7a6be13e-54aa-5964-ab74-21d2ca7ec8fa
      name: redirect
      config:
        location: https://example.org/
      enabled: true
      tags: ['k8s-name:answers', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:a14a5711-c101-5d43-a254-4ade872a581a', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.absent.web.absent.example.com.80
    - id: 018939c9-5245-5efe-9b93-7c3ee99c3248
      name: rate-limiting
      config:
        minute: 1
      enabled: true
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:8ec34230-0329-5168-bf89-04775b469ffa', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.twice.web.twice.example.com.80
