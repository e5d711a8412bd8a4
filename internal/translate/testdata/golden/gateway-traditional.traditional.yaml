findings:
  - 'HTTPRoute default/a-older (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/b-newer, and takes its requests, for example GET http://tied.example.com/'
  - 'HTTPRoute default/b-newer (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/a-older, for example GET http://tied.example.com/'
  - 'HTTPRoute default/weightless (advice): spec.rules[0]: every backend has the weight 0; the rule answers 500'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 6 attached
  Gateway default/edge listener https: ok, 5 attached
  Gateway default/edge listener named: ok, 1 attached
  HTTPRoute default/a-older parent 0: ok
  HTTPRoute default/aliased parent 0: ok
  HTTPRoute default/b-newer parent 0: ok
  HTTPRoute default/both parent 0: ok
  HTTPRoute default/c-other-method parent 0: ok
  HTTPRoute default/upgrade parent 0: ok
  HTTPRoute default/weightless parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 1
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.a-older.0
      id: 1c47cdb9-4152-50c3-b852-4b2beb8e325c
      name: httproute.default.a-older.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [tied.example.com]
          id: 0247d1c7-dede-53c7-af74-a5821a964e4f
          name: httproute.default.a-older.0.0
          paths: ['~/(?:7a39b498){0}']
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:a-older', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:f5c38059-73d6-5d89-840a-1da0893d7341', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.aliased.0
      id: f55c7018-3e44-52a9-82a4-381ada2f4c2f
      name: httproute.default.aliased.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [named.example.com]
          id: 33a32082-75a9-54f4-b2be-f1fa05d2313e
          name: httproute.default.aliased.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:aliased', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a237e5c0-1540-5a55-9030-0ded0390b03c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.b-newer.0
      id: 5d392bd1-473c-57dd-82e1-3333aa0cdc03
      name: httproute.default.b-newer.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [tied.example.com]
          id: c3271236-5d96-5cd6-abd0-e11765837ab9
          name: httproute.default.b-newer.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:b-newer', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:48fb3f10-399e-55f5-b31e-eeceb1706c5d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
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
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [mixed.example.com]
          id: eaceb470-73af-5e5f-b229-d4e6c312771d
          name: httproute.default.both.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:09e64005-fb5c-5dd7-ad06-861244206082', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [mixed.example.com]
          id: 37137f4d-3b4d-53f7-8086-d5c9df7fb5ae
          name: httproute.default.both.0.0~2
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:09e64005-fb5c-5dd7-ad06-861244206082', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 302
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.c-other-method.0
      id: 86b197db-f752-5f5d-b364-33c5fba337a5
      name: httproute.default.c-other-method.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [tied.example.com]
          id: 8a8871b3-3a59-571c-b8b3-eda833ac1d94
          name: httproute.default.c-other-method.0.0
          methods: [PUT]
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http, https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:c-other-method', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8aed5e55-31ed-541b-80b8-68f35fee0294', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [weightless.example.com]
      id: b96d4c34-5fe2-58f8-bd6a-5f6f05e46e34
      name: httproute.default.weightless.0.0
      paths: [/]
      path_handling: v0
      preserve_host: true
      protocols: [http, https]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:weightless', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2b5bd0db-85d5-51c5-85e7-6fadb83a64af', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.a-older.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.aliased.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.b-newer.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.both.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.c-other-method.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
  plugins:
    - id: ca7c6390-6eab-506a-8876-b3d9d9e8f3f6
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:weightless', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2b5bd0db-85d5-51c5-85e7-6fadb83a64af', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.weightless.0.0
    - id: 25cddb3e-72f8-598f-a088-7fc41a4c8a60
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:weightless', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2b5bd0db-85d5-51c5-85e7-6fadb83a64af', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.weightless.0.0
