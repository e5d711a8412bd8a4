findings:
  - 'HTTPRoute default/moved (broken): spec.rules[0]: keeping the request''s path in a redirect needs the redirect plugin of Kong 3.9; the rule answers 500'
  - 'HTTPRoute default/query (broken): spec.rules[0]: matches[0]: the router flavor traditional_compatible cannot match query parameters: that takes expressions; the match is left out'
  - 'Ingress default/signed (broken): KongPlugin default/signed: the plugin "standard-webhooks" is not enabled in Kong; its routes are closed'
  - 'KongConsumer default/demo (broken): Secret default/jwt: the key algorithm names one that Kong has only from 3.7 on; that credential is left out'
  - 'KongPlugin default/signed (broken): the plugin "standard-webhooks" is not enabled in Kong; the routes that use it are closed'
  - 'TLSRoute default/wild (broken): host *.example.com is left out: before Kong 3.7, only the expressions router takes a wildcard in a server name'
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
  routes:
    - hosts: [signed.example.com]
      id: 4c2fa213-586d-51c5-98a6-4ed179b68b56
      name: default.signed.web.signed.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:signed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1ff0d904-5cd2-5397-bc36-74072e631cb0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [moved.example.com]
      id: 94bea461-f755-57ec-a9fe-9c5ddcba48d1
      name: httproute.default.moved.0.0
      paths: [/]
      path_handling: v0
      preserve_host: true
      protocols: [http]
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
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
    - id: 19cb51fa-c4b9-56f4-a902-db923491d097
      name: request-termination
      config:
        message: 'Internal Server Error: this route is closed until its configuration is repaired'
        status_code: 500
      enabled: true
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.moved.0.0
    - id: 54e3f7d3-0d96-51cf-a472-ec209b12b9bd
      name: response-transformer
      config:
        add:
          headers: ['Content-Type:application/grpc']
        replace:
          headers: ['grpc-status:14']
      enabled: true
      tags: ['k8s-name:moved', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e2d4f8c0-98a7-58ce-9f85-9a44d9ec2815', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
      route: httproute.default.moved.0.0
