findings:
  - 'BackendTLSPolicy default/b-newer (broken): BackendTLSPolicy default/a-whole is older and has the same target, Service default/web'
  - 'BackendTLSPolicy default/no-ca (broken): Secret default/absent does not exist'
  - 'BackendTLSPolicy default/system (broken): wellKnownCACertificates is not supported: a Kong service cannot ask for the system''s CAs'
  - 'GRPCRoute default/calls (broken): BackendTLSPolicy default/a-whole cannot be honoured: Kong has no per-service verification for grpcs; the routes to it are closed'
  - 'GRPCRoute default/calls (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/no-ca, and takes its requests, for example POST http://any.example/'
  - 'HTTPRoute default/no-ca (broken): BackendTLSPolicy default/no-ca: Secret default/absent does not exist; the routes to it are closed'
  - 'HTTPRoute default/no-ca (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/port, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/no-ca (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/rewritten, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/no-ca (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/system, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/no-ca (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of GRPCRoute default/calls, for example POST http://any.example/'
  - 'HTTPRoute default/port (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/no-ca, for example GET http://any.example/'
  - 'HTTPRoute default/rewritten (broken): spec.rules[0]: the Host cannot be rewritten: Kong verifies the Host that it sends, and a BackendTLSPolicy asks for a-whole.internal; the rule answers 500'
  - 'HTTPRoute default/rewritten (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/no-ca, for example GET http://any.example/'
  - 'HTTPRoute default/system (broken): BackendTLSPolicy default/system: wellKnownCACertificates is not supported: a Kong service cannot ask for the system''s CAs; the routes to it are closed'
  - 'HTTPRoute default/system (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/no-ca, for example GET http://any.example/'
  - 'HTTPRoute default/whole (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/no-ca, for example GET http://any.example/'
statuses:
  BackendTLSPolicy default/a-whole at edge: ok
  BackendTLSPolicy default/b-newer at edge: Accepted=False/Conflicted
  BackendTLSPolicy default/c-port at edge: ok
  BackendTLSPolicy default/no-ca at edge: Accepted=False/NoValidCACertificate ResolvedRefs=False/InvalidCACertificateRef
  BackendTLSPolicy default/system at edge: Accepted=False/Invalid
  GRPCRoute default/calls parent 0: ok
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 5 attached
  HTTPRoute default/no-ca parent 0: ok
  HTTPRoute default/port parent 0: ok
  HTTPRoute default/rewritten parent 0: Accepted=False/UnsupportedValue
  HTTPRoute default/system parent 0: ok
  HTTPRoute default/whole parent 0: ok
counts:
  ClosedRoutes: 4
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.port.0
      id: 3fdd6016-e35a-51c8-9070-e6e81a966a1f
      name: httproute.default.port.0
      port: 81
      protocol: https
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      tls_verify: true
      ca_certificates: [cf104029-a314-551a-91b2-0bf6ef7d3af0]
      client_certificate: e62deda0-8423-5c20-9c80-a1d6c3b15f0f
      routes:
        - expression: (net.dst.port > 0) && (http.path ^= "/")
          id: 31201eae-bb33-59a9-b936-c5777947203d
          name: httproute.default.port._.0.0
          preserve_host: false
          priority: 35184372092925
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:port', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8ffde799-8648-5a95-a7a1-a8f950ea3014', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.whole.0
      id: c1ed55df-5918-5160-b984-ba53496d9bab
      name: httproute.default.whole.0
      port: 80
      protocol: https
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      tls_verify: true
      ca_certificates: [cf104029-a314-551a-91b2-0bf6ef7d3af0]
      client_certificate: e62deda0-8423-5c20-9c80-a1d6c3b15f0f
      routes:
        - expression: (net.dst.port > 0) && (http.path ^= "/")
          id: 81fe7e09-8c3c-586b-b404-c3f9ec579b28
          name: httproute.default.whole._.0.0
          preserve_host: false
          priority: 35184372092922
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:whole', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:c12862d9-8aa4-555e-b014-c4a389a6e16b', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: 655d91ba-766b-5ae1-bae9-fedda2883d82
      name: grpcroute.default.calls._.0.0
      preserve_host: true
      priority: 35184372092927
      protocols: [grpc]
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: 5e46cf47-9921-5a8d-ae58-2ce9dc55be11
      name: httproute.default.no-ca._.0.0
      preserve_host: true
      priority: 35184372092926
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:no-ca', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:116fbdb6-308e-5811-8b21-9d41fac0bda4', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: 80e2411a-e3f4-5c0c-966d-7b8f05147ad4
      name: httproute.default.rewritten._.0.0
      preserve_host: false
      priority: 35184372092924
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: 9b7033c5-a447-50a1-9e23-c37e888b3ded
      name: httproute.default.system._.0.0
      preserve_host: true
      priority: 35184372092923
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:system', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8d022d9a-8f25-5661-a05b-d391fe27d083', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.headers.content_type == "application/grpc") || (http.headers.content_type ^= "application/grpc+")
      id: cc7b9e9d-674a-5c41-a76f-544423c03e03
      name: grpcroute.unmatched
      preserve_host: true
      priority: 0
      strip_path: false
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.port.0
      host_header: c-port.internal
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.whole.0
      host_header: a-whole.internal
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  certificates:
    - id: 0d832e7f-7b02-542c-95a3-aa3a8dcaa224
      cert: <cert client>
      key: <key client>
      tags: ['k8s-name:client', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:0d832e7f-7b02-542c-95a3-aa3a8dcaa224', 'k8s-version:v1']
    - id: e62deda0-8423-5c20-9c80-a1d6c3b15f0f
      cert: <cert client>
      key: <key client>
      tags: ['k8s-name:client', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:0d832e7f-7b02-542c-95a3-aa3a8dcaa224', 'k8s-version:v1']
  ca_certificates:
    - id: cf104029-a314-551a-91b2-0bf6ef7d3af0
      cert: <ca internal>
      tags: ['k8s-name:ca', 'k8s-namespace:default', 'k8s-kind:ConfigMap', 'k8s-uid:c0089e74-fb44-5b5a-9ea8-6a824dad4458', 'k8s-version:v1']
  plugins:
    - id: 4e15fe86-6787-52d2-b51c-d3897d838010
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:calls', 'k8s-namespace:default', 'k8s-kind:GRPCRoute', 'k8s-uid:9c21b51d-347b-5c02-a726-38ec794a3440', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.default.calls._.0.0
    - id: 7b177c27-5d92-54d4-bb85-24f4fb926223
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:no-ca', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:116fbdb6-308e-5811-8b21-9d41fac0bda4', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.no-ca._.0.0
    - id: 3db50ddc-7cb1-5a3c-88ad-5c92cdde19e4
      name: request-transformer
      config:
        replace:
          headers: ['host:c-port.internal']
      enabled: true
      tags: ['k8s-name:port', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8ffde799-8648-5a95-a7a1-a8f950ea3014', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.port._.0.0
    - id: 634890da-5684-5755-95bc-470e4bc61af3
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.rewritten._.0.0
    - id: ffc33ab1-c728-5636-9c9b-c1317c43cdfb
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:rewritten', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:7b4cc498-b326-547f-a0e2-497dfdadf652', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.rewritten._.0.0
    - id: b23fde11-cad2-5b0b-96d3-b74d6903129f
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:system', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8d022d9a-8f25-5661-a05b-d391fe27d083', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.system._.0.0
    - id: 3b8cfb6d-adf9-534b-9520-8a7dbfcfe0f2
      name: request-transformer
      config:
        replace:
          headers: ['host:a-whole.internal']
      enabled: true
      tags: ['k8s-name:whole', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:c12862d9-8aa4-555e-b014-c4a389a6e16b', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.whole._.0.0
    - id: dda7b771-e63e-52bf-b66e-ca4c7b198456
      name: request-termination
      config:
        message: no route matches this call
        status_code: 404
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.unmatched
    - id: 5763f7a4-f898-59d3-9a42-2a14dcd07f70
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:12']
      enabled: true
      tags: ['k8s-name:edge', 'k8s-namespace:default', 'k8s-kind:Gateway', 'k8s-uid:21a02047-fb78-5762-8575-d7223ac9c2c9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: grpcroute.unmatched
