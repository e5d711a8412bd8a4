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
  ClosedRoutes: 1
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
        - hosts: [a.example.com]
          id: 4beb116f-8124-5046-a4a2-de8db8f27988
          name: httproute.default.secure.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:79d4d63f-07ea-52b7-9259-b807cd086d9d', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 301
          request_buffering: true
          response_buffering: true
  routes:
    - id: d1d4414d-a2f8-5c4f-96a4-b122ccd30cce
      name: httproute.default.others.0.0
      paths: [/host/, ~/host$]
      path_handling: v0
      preserve_host: true
      protocols: [http]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - id: e4319f67-ddbe-5062-bd8e-1f3f8c24b108
      name: httproute.default.others.1.0
      paths: [/path/, ~/path$]
      path_handling: v0
      preserve_host: true
      protocols: [http]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - id: 0b17dec3-588f-5157-af04-021837021a76
      name: httproute.default.others.2.0
      paths: [/port/, ~/port$, /prefix/, ~/prefix$]
      path_handling: v0
      preserve_host: true
      protocols: [http]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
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
    - id: b92cc55d-8e0d-594f-a631-647d40e3e997
      name: redirect
      config:
        keep_incoming_path: true
        location: http://b.example.com:8080/
        status_code: 302
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others.0.0
    - id: 2371932d-776a-5676-a5fa-cdf8410b231b
      name: request-termination
      config:
        message: Found
        status_code: 302
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others.1.0
    - id: 43a5ebfa-4662-54f3-9874-5e724d2de2b4
      name: response-transformer
      config:
        add:
          headers: ['Location:/a%20b']
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others.1.0
    - id: 8568d524-8070-5050-b5eb-3dd819afb156
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others.2.0
    - id: af02e28b-220a-50e5-a5f5-d3d8196b5651
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:others', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:85784590-d198-5604-920b-b812e51e863f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.others.2.0
