findings:
  - 'HTTPRoute default/moved (broken): spec.rules[0]: keeping the request''s path in a redirect needs the redirect plugin of Kong 3.9; the rule answers 500'
  - 'HTTPRoute default/query (broken): spec.rules[0]: matches[0]: matching query parameters takes Kong 3.4.1 or later, not 3.4.0; the match is left out'
  - 'Ingress default/signed (broken): KongPlugin default/signed: the plugin "standard-webhooks" is not enabled in Kong; its routes are closed'
  - 'KongConsumer default/demo (broken): Secret default/jwt: the key algorithm names one that Kong has only from 3.7 on; that credential is left out'
  - 'KongPlugin default/signed (broken): the plugin "standard-webhooks" is not enabled in Kong; the routes that use it are closed'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 0 attached
  Gateway default/edge listener tls: ok, 1 attached
  HTTPRoute default/moved parent 0: Accepted=False/UnsupportedValue
  HTTPRoute default/query parent 0: Accepted=False/UnsupportedValue
  TLSRoute default/wild parent 0: ok
counts:
  ClosedRoutes: 2
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: tlsroute.default.wild.0
      id: 98b7d40c-d096-588a-9eb7-c8faa08880f0
      name: tlsroute.default.wild.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (tls.sni =^ ".example.com") && (net.dst.port == 9443)
          id: 9980dade-b616-51e9-981c-d8b2221194ec
          name: tlsroute.default.wild.0.0
          priority: 13
          protocols: [tls_passthrough]
          tags: ['k8s-name:wild', 'k8s-namespace:default', 'k8s-kind:TLSRoute', 'k8s-uid:d561e5c3-2b1f-5e05-89f3-08c7723c37cc', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
  routes:
    - expression: (http.host == "signed.example.com") && (http.path ^= "/")
      id: 4c2fa213-586d-51c5-98a6-4ed179b68b56
      name: default.signed.web.signed.example.com.80
      preserve_host: true
      priority: 57178899677185
      strip_path: false
      tags: ['k8s-name:signed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1ff0d904-5cd2-5397-bc36-74072e631cb0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - expression: (http.host == "moved.example.com") && (net.protocol ^= "http") && (http.path ^= "/")
      id: 6071cc8a-e8ae-549d-abe1-e4c39072c5ff
      name: httproute.default.moved.moved.example.com.0.0
      preserve_host: true
      priority: 44564580667391
      protocols: [http]
      strip_path: false
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: tlsroute.default.wild.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  consumers:
    - id: c25c1df7-d4cd-5df2-b081-3bf152d76894
      username: demo
      tags: ['k8s-name:demo', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:d04598af-7a2e-57a6-95e9-d1493a51252e', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
  plugins:
    - id: 6bafca94-621a-523a-ac0c-4fed775f5694
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:signed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1ff0d904-5cd2-5397-bc36-74072e631cb0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.signed.web.signed.example.com.80
    - id: 71226138-4e18-5dd7-aa00-ad664c986b22
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.moved.moved.example.com.0.0
    - id: c02318e1-1110-58d1-9ece-a6f78421becf
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.moved.moved.example.com.0.0
