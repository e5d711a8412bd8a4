findings:
  - 'HTTPRoute default/closed (broken): spec.rules[0]: the filter RequestMirror: no bundled plugin can do this; the rule answers 500'
  - 'HTTPRoute default/closed (broken): spec.rules[1]: KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; the rule answers 500'
  - 'HTTPRoute default/closed (broken): spec.rules[2]: the filter ExtensionRef: only a KongPlugin of the group configuration.konghq.com can be an extension; the rule answers 500'
  - 'HTTPRoute default/closed (broken): spec.rules[3]: the filter RequestHeaderModifier: the header name "a:$(1)" has more than letters, digits, "-" and "_", which is all that Kong allows; the rule answers 500'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 2 attached
  HTTPRoute default/closed parent 0: ResolvedRefs=False/InvalidExtensionRef PartiallyInvalid=True/UnsupportedValue
  HTTPRoute default/served parent 0: ok
counts:
  ClosedRoutes: 4
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.served.0
      id: 53871d54-bac1-53df-8977-360827bc37e3
      name: httproute.default.served.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (net.dst.port > 0) && ((http.path == "/headers") || (http.path ^= "/headers/"))
          id: 08b6cb57-a7af-54c1-a503-cda9c39de855
          name: httproute.default.served._.0.0
          preserve_host: true
          priority: 35184430813182
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (net.dst.port > 0) && (http.path ~ "^/old\\.v1((?:/[\\s\\S]*)?)$")
          id: 369312cc-ea55-55e2-905a-8102be448aec
          name: httproute.default.served._.1.0
          preserve_host: true
          priority: 35184422424573
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (net.dst.port > 0) && ((http.path == "/cors") || (http.path ^= "/cors/"))
          id: df861093-a1ae-5a84-aa5a-9a2707e3c9de
          name: httproute.default.served._.2.0
          preserve_host: true
          priority: 35184405647359
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (net.dst.port > 0) && ((http.path == "/mirror") || (http.path ^= "/mirror/"))
      id: 9a11d0bb-09db-511b-9fcc-5c2890a06ca8
      name: httproute.default.closed._.0.0
      preserve_host: true
      priority: 35184422424575
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/absent") || (http.path ^= "/absent/"))
      id: 6fc12924-abd7-523e-851c-e8528b90ba34
      name: httproute.default.closed._.1.0
      preserve_host: true
      priority: 35184422424574
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/foreign") || (http.path ^= "/foreign/"))
      id: f1807d03-8472-59b6-b030-89d71703b1ca
      name: httproute.default.closed._.2.0
      preserve_host: true
      priority: 35184430813183
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/template") || (http.path ^= "/template/"))
      id: f27ba49d-9aee-598f-9d6e-d1f80081b1dd
      name: httproute.default.closed._.3.0
      preserve_host: true
      priority: 35184439201791
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/teapot") || (http.path ^= "/teapot/"))
      id: 0ebb3942-820f-5c3a-a4e6-195a847c0147
      name: httproute.default.served._.3.0
      preserve_host: true
      priority: 35184422424572
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && ((http.path == "/nothing") || (http.path ^= "/nothing/"))
      id: 93dec8db-3520-5dd0-9791-28861e5e20a9
      name: httproute.default.served._.4.0
      preserve_host: true
      priority: 35184430813181
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.served.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  plugins:
    - id: e77f84f5-8452-5e27-8e5e-c0220239d279
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.0.0
    - id: 404c1f52-3800-5e8c-b66e-46a3e2ea42eb
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.0.0
    - id: e6f1409b-e569-542e-bf3d-31468edcdd9b
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.1.0
    - id: 4ccd3d34-46d5-5d71-a4aa-393211921f01
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.1.0
    - id: 903f9959-1b20-52af-9e0f-69f86205360f
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.2.0
    - id: ed14195c-6600-5fca-8784-0eae92b7b5df
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.2.0
    - id: 88cbc6ab-5ac5-5bb7-8fb7-32bdf211799c
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.3.0
    - id: 54fd704b-75b3-5e4a-92f9-d598d7a39aa7
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:343e66e0-b8aa-53e1-a0ec-1e455d490eae', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.closed._.3.0
    - id: c7f6bfad-3507-5c04-9e3c-0a9fd016b4dc
      name: request-transformer
      config:
        add:
          headers: ['x-tag:1', 'X-Set:$("$")(os.time())']
        append:
          headers: ['X-Add:$("")::1']
        remove:
          headers: [X-Gone]
        replace:
          headers: ['X-Set:$("$")(os.time())']
      enabled: true
      tags: ['k8s-name:tag', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:5d676cb6-a96a-5376-8472-39ace710eacb', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.served._.0.0
    - id: f27db23d-d480-507d-acc0-5051bf901a51
      name: response-transformer
      config:
        add:
          headers: ['X-Set:$(kept)']
        replace:
          headers: ['X-Set:$(kept)']
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.0.0
    - id: dc8bba49-2b7d-5be4-9922-6201dd741fbb
      name: request-transformer
      config:
        replace:
          headers: ['host:inner.example.com']
          uri: /$("$")(new)$(uri_captures[1])
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.1.0
    - id: 2d5a09c5-24bd-56b3-aa08-ab78f7f1c87f
      name: cors
      config:
        credentials: false
        exposed_headers: [X-Id]
        max_age: 5
        methods: [GET, HEAD, POST]
        origins: ['https://[^/:]+\.example\.com$', 'http://localhost$']
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.2.0
    - id: ecaeadb7-563a-5728-abe8-2a9261ef5dd1
      name: response-transformer
      config:
        add:
          headers: ['Access-Control-Expose-Headers:X-Id']
        remove:
          headers: [Access-Control-Allow-Headers]
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.2.0
    - id: 38133e79-3593-50b8-a9d8-de2b23b007c3
      name: request-termination
      config:
        status_code: 418
      enabled: true
      tags: ['k8s-name:teapot', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:db244e43-a3b3-5b8e-8e99-4f49a055e4df', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.served._.3.0
    - id: 9b2242db-95d6-5a9a-aad2-93cb7e348c41
      name: request-termination
      config:
        message: This rule has no backend
        status_code: 500
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.4.0
    - id: 61b637e6-2c7d-57d9-8920-d88abb7d573f
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:served', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:72f1368c-7982-55d7-9c3e-4599a5703d89', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.served._.4.0
