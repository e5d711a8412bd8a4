findings:
  - 'HTTPRoute default/mixed-tls (broken): Service default/web and Service default/secure share a rule but not a protocol and TLS settings, and a Kong route has one service; the routes to it are closed'
  - 'HTTPRoute default/mixed-tls (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/timeouts, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/mixed-tls (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/weights, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/mixed-tls (advice): spec.rules[0] has the same match as spec.rules[0] of HTTPRoute default/wrong-kind, and takes its requests, for example GET http://any.example/'
  - 'HTTPRoute default/timeouts (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/mixed-tls, for example GET http://any.example/'
  - 'HTTPRoute default/weights (broken): spec.rules[0]: Service default/absent does not exist; its share goes to the valid backends, since a Kong route has one service'
  - 'HTTPRoute default/weights (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/mixed-tls, for example GET http://any.example/'
  - 'HTTPRoute default/wrong-kind (broken): spec.rules[0]: Bucket.example.com default/web cannot be a backend: only a Service can; the rule answers 500'
  - 'HTTPRoute default/wrong-kind (advice): spec.rules[0] is a duplicate: all its requests go to spec.rules[0] of HTTPRoute default/mixed-tls, for example GET http://any.example/'
  - 'Service default/h2c (advice): port 80 gets no WebSockets, since Kong carries none over kubernetes.io/h2c: set the annotation konghq.com/protocol to http if it needs them, or to grpc if it does not'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 4 attached
  HTTPRoute default/mixed-tls parent 0: ok
  HTTPRoute default/timeouts parent 0: ok
  HTTPRoute default/weights parent 0: ResolvedRefs=False/BackendNotFound
  HTTPRoute default/wrong-kind parent 0: ResolvedRefs=False/InvalidKind
counts:
  ClosedRoutes: 2
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 500
      host: httproute.default.timeouts.0
      id: c5249ba1-e171-501f-97ed-d47a46b829fc
      name: httproute.default.timeouts.0
      port: 80
      protocol: grpc
      read_timeout: 500
      retries: 0
      write_timeout: 500
      tags: ['k8s-name:h2c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a490ffe5-9f2c-556e-9c65-069132c0ff35', 'k8s-version:v1']
      routes:
        - expression: (net.dst.port > 0) && (http.path ^= "/")
          id: 5470f8e0-b2d9-588c-8fc4-f712048a6fbd
          name: httproute.default.timeouts._.0.0
          preserve_host: true
          priority: 35184372092926
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:timeouts', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:174fadba-c03d-5606-a96d-9960c59afc93', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.weights.0
      id: 72f459e1-8bbb-53b2-9436-9e55ba6033ca
      name: httproute.default.weights.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:weights', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8f0488b9-cc76-51ed-8a50-540f9578b367', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      routes:
        - expression: (net.dst.port > 0) && (http.path ^= "/")
          id: 7b60136c-5729-5e93-b237-3c32f8ab35e7
          name: httproute.default.weights._.0.0
          preserve_host: true
          priority: 35184372092925
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:weights', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8f0488b9-cc76-51ed-8a50-540f9578b367', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: 71015516-998e-50bf-8768-3d97c434db6e
      name: httproute.default.mixed-tls._.0.0
      preserve_host: true
      priority: 35184372092927
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:mixed-tls', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4f4fae31-25a0-5f9a-a072-04d8be512240', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (net.dst.port > 0) && (http.path ^= "/")
      id: c76752dd-7a7a-5f11-a432-47bc7b06d567
      name: httproute.default.wrong-kind._.0.0
      preserve_host: true
      priority: 35184372092924
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:wrong-kind', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:40d1ec3a-5a41-5c9a-b657-8a0bfbfec68f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: httproute.default.timeouts.0
      algorithm: round-robin
      tags: ['k8s-name:h2c', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a490ffe5-9f2c-556e-9c65-069132c0ff35', 'k8s-version:v1']
    - name: httproute.default.weights.0
      algorithm: round-robin
      tags: ['k8s-name:weights', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:8f0488b9-cc76-51ed-8a50-540f9578b367', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
          weight: 3
        - target: 192.0.2.2:8080
          weight: 3
        - target: 192.0.2.3:8080
          weight: 3
        - target: 192.0.2.4:8080
          weight: 1
  plugins:
    - id: 22beb271-32d4-5f22-821b-4ae500d1e5da
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:mixed-tls', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4f4fae31-25a0-5f9a-a072-04d8be512240', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.mixed-tls._.0.0
    - id: 62f889ad-5a6c-569f-a0f4-c00ecace40a1
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:wrong-kind', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:40d1ec3a-5a41-5c9a-b657-8a0bfbfec68f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.wrong-kind._.0.0
    - id: 7604ebaa-f08a-5b6b-8cb1-9cafa826430a
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:wrong-kind', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:40d1ec3a-5a41-5c9a-b657-8a0bfbfec68f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.wrong-kind._.0.0
    - id: bfe0f3a4-cb22-5985-8cbc-1ed186f1cdb2
      name: key-auth
      enabled: true
      tags: ['k8s-name:guard', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:2f9631ad-b292-586b-8a3d-75b7bafc88e3', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      service: httproute.default.weights.0
