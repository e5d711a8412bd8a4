findings:
  - 'HTTPRoute default/others (broken): spec.rules[2]: no bundled plugin can keep the request''s host in a redirect to another scheme or port: give the filter a hostname, or the route exact ones; the rule answers 500'
  - 'HTTPRoute default/others (broken): spec.rules[3]: no bundled plugin can replace a prefix in a redirect; the rule answers 500'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  Gateway default/edge listener https: ok, 1 attached
  HTTPRoute default/others parent 0: PartiallyInvalid=True/UnsupportedValue
  HTTPRoute default/secure parent 0: ok
  HTTPRoute default/upgrade parent 0: ok
counts:
  ClosedRoutes: 2
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.secure.0
      id: b24f9739-5b00-52b3-96a0-d79fe8ef3d53
      name: httproute.default.secure.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.com") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: 0336c23a-7539-5996-8038-2f090ec14b94
          name: httproute.default.secure.a.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:79d4d63f-07ea-52b7-9259-b807cd086d9d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (net.dst.port > 0) && ((http.path == "/host") || (http.path ^= "/host/"))
      id: d484c4db-14e5-5a90-842c-3e37155c6760
      name: httproute.default.others._.0.0
      preserve_host: true
      priority: 35184405647359
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/path") || (http.path ^= "/path/"))
      id: 71c09336-2cf5-5aab-a51a-95627b3ca850
      name: httproute.default.others._.1.0
      preserve_host: true
      priority: 35184405647358
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/port") || (http.path ^= "/port/"))
      id: a7650732-c3b6-54a7-96e8-3762890728a3
      name: httproute.default.others._.2.0
      preserve_host: true
      priority: 35184405647357
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/prefix") || (http.path ^= "/prefix/"))
      id: 2036c63e-a075-5794-9750-88b8573195f4
      name: httproute.default.others._.3.0
      preserve_host: true
      priority: 35184422424575
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "a.example.com") && ((net.protocol == "http") && (net.dst.port > 0)) && (http.path ^= "/")
      id: 5188ea8f-295c-5b22-9a8b-051c4bfc5f34
      name: httproute.default.upgrade.a.example.com.0.0
      preserve_host: true
      priority: 44427141713918
      protocols: [https]
      strip_path: false
      tags: ['k8s-name:upgrade', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:d7b06170-39b1-56dc-9a80-c9c4083bc726', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 301
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.secure.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: '*'
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
  plugins:
    - id: dbc37ea3-d9bf-5cf4-b4dd-cef30b975d1a
      name: redirect
      config:
        keep_incoming_path: true
        location: http://b.example.com:8080/
        status_code: 302
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.0.0
    - id: 5460d99c-9049-5bce-bc67-0621558dba4b
      name: request-termination
      config:
        message: Found
        status_code: 302
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.1.0
    - id: 42c679e8-4711-5079-a5c8-5eeeead0e915
      name: response-transformer
      config:
        add:
          headers: ['Location:/a%20b']
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.1.0
    - id: 8e271a72-d61a-595e-803b-f706616836eb
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.2.0
    - id: 494ea09a-7ef8-50db-9d47-a0e7aaaedca1
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.2.0
    - id: d8ea7d1a-e476-53c2-8c52-649019a89c6b
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.3.0
    - id: abe78057-f35c-5aac-9269-aea58724b71e
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others._.3.0
