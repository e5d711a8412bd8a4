findings:
  - 'Ingress default/guarded (refused): KongPlugin default/auth: refused by Kong: a reason of Kong''s; its routes are closed'
  - 'Ingress default/refused (refused): route default.refused.web.refused.example.com.80 is left out: refused by Kong: a reason of Kong''s'
  - 'Ingress default/to-refused (refused): Service default/refused is refused by Kong: a reason of Kong''s; the routes to it are closed'
  - 'KongConsumer default/alice (refused): Secret default/refused: refused by Kong: a reason of Kong''s; that credential is left out'
  - 'KongConsumer default/refused (refused): refused by Kong: a reason of Kong''s; the consumer is left out'
  - 'KongPlugin default/auth (refused): refused by Kong: a reason of Kong''s; the routes that use it are closed'
  - 'Service default/refused (refused): refused by Kong: a reason of Kong''s; the routes to it are closed'
counts:
  ClosedRoutes: 2
  UnguardedRoutes: 0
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
        - hosts: [fine.example.com]
          id: 01e439ad-47c2-5967-9aa9-ae3756b97432
          name: default.fine.web.fine.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:fine', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:fc798b6e-54f1-5250-b17a-fa8267e31a04', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [guarded.example.com]
      id: 5c366324-a3f1-500a-83cc-f89036ee305e
      name: default.guarded.web.guarded.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [to-refused.example.com]
      id: 81eb0340-75e7-5952-8c85-736339bc8475
      name: default.to-refused.refused.to-refused.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:to-refused', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:caa07b61-b4bd-54a9-b1a6-2451ee9a034e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      keyauth_credentials:
        - key: k2
          tags: ['k8s-name:key', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:711ee5bc-b5fe-5f1a-99ca-a5af2f03badd', 'k8s-version:v1']
  plugins:
    - id: f276720d-c42c-5ae8-8a5e-3de25953f465
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.guarded.web.guarded.example.com.80
    - id: 9961b50e-2c60-5594-8893-13f70dc377cc
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:to-refused', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:caa07b61-b4bd-54a9-b1a6-2451ee9a034e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.to-refused.refused.to-refused.example.com.80
