findings:
  - 'Ingress default/edited (broken): Secret default/absent does not exist; the routes of its hosts are closed'
  - 'Ingress default/folder (broken): Secret default/absent does not exist; the routes of its hosts are closed'
  - 'Ingress default/guarded (advice): spec.rules[0].http.paths[0] is for an ACME challenge, and the plugin key-auth turns the ACME server away'
  - 'Ingress default/wildcard-solver (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0].http.paths[0] of Ingress default/below-wildcard, for example GET http://a.wild.test/.well-known/acme-challenge/Tok-en_1; an ACME challenge goes first only on a host that it names'
counts:
  ClosedRoutes: 2
  UnguardedRoutes: 0
  ReorderedRoutes: 3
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
        - hosts: [a.wild.test]
          id: a68e08f7-b785-5bbe-b348-53031ec7dc86
          name: default.below-wildcard.web.a.wild.test.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:below-wildcard', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:997942cb-db89-5bc9-b4ec-637a0b84714d', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [folder.example.com]
          id: 07da656d-5fc4-55fb-8da5-fb33aefa89fe
          name: default.folder.web.folder.example.com.80.acme
          paths: [/.well-known/acme-challenge/, ~/\.well-known/acme-challenge$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:folder', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:11a08b5c-a389-580d-b5d3-ae3068354463', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [suffix.example.com]
          id: b2a7c47f-e60a-5c8f-8aaa-02d6a9fc9274
          name: default.guarded-regex.web.suffix.example.com.80
          paths: [~/.*/admin]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:guarded-regex', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:8df9d5ea-9457-5766-b5bf-b12fca9b7315', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [regex.example.com]
          headers:
            x-any: [one]
          id: 4258748f-5a8e-585d-bebb-7ffc725f1ca5
          name: default.header.web.regex.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:header', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6732ae0c-810f-566e-877d-b9fae0c95bfc', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [regex.example.com]
          id: f3f53657-569b-542c-b52f-5b6b822ee8a9
          name: default.regex.web.regex.example.com.80
          methods: [GET]
          paths: [~/.*]
          path_handling: v0
          preserve_host: true
          regex_priority: 2000
          strip_path: false
          tags: ['k8s-name:regex', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:62995dd4-54eb-54d5-851b-c342de5adb4e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [secure.example.com]
          id: 3b6230cd-1c54-54d1-88f7-019746953f6c
          name: default.secure.web.secure.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:c8cc6f29-6440-5bd5-8e15-2b666a3bfa75', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [stripped.example.com]
          id: 64cb3d1e-a0ed-537d-b594-2847f516da8b
          name: default.stripped.web.stripped.example.com.80
          paths: [/.well-known/acme-challenge/, ~/\.well-known/acme-challenge$]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: true
          tags: ['k8s-name:stripped', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:5f8b9faa-77e7-50e3-bb43-6b97e45ead82', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: solver.default.80.svc
      id: 37f0d4b8-7e3a-5ed4-b992-69c7c62d8a22
      name: default.solver.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:solver', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7fa34d4d-8eaf-5d1a-8f22-df8df4ac0495', 'k8s-version:v1']
      routes:
        - hosts: [suffix.example.com]
          id: f21329c3-8a31-5d32-9f7a-39521057e314
          name: default.beside-regex.solver.suffix.example.com.80
          paths: [~/\.well-known/acme-challenge/Tok-en_1]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:beside-regex', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:da996bc7-679c-56f0-97b2-1c18e9696625', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [edited.example.com]
          id: fa370208-1d67-5547-b3c1-a059113c05d0
          name: default.edited.solver.edited.example.com.80
          paths: [~/\.well-known/acme-challenge/Tok-en_1]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:edited', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:d3e70522-73fb-56a7-841c-2bbf7dfd48e0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [guarded.example.com]
          id: b7dc5011-935d-59f8-ba45-230bf263a941
          name: default.guarded.solver.guarded.example.com.80
          paths: [~/\.well-known/acme-challenge/Tok-en_1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:6e824802-2faa-58d0-99bd-43884fd990b3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [regex.example.com]
          id: a6fffefc-080d-592c-8576-c2c9fd949ab5
          name: default.solver.solver.regex.example.com.80
          paths: [~/\.well-known/acme-challenge/Tok-en_1]
          path_handling: v0
          preserve_host: true
          regex_priority: 4049
          strip_path: false
          tags: ['k8s-name:solver', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:db4be698-1760-554b-bbe2-33da2ec2265a', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [secure.example.com]
          id: a014a274-4ced-5c56-8148-95086b41eefb
          name: default.solver.solver.secure.example.com.80
          paths: [/.well-known/acme-challenge/Tok-en_1]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:solver', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:db4be698-1760-554b-bbe2-33da2ec2265a', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: ['*.wild.test']
          id: eb2f13f8-8357-50ea-8f0c-7c45bb0ca75d
          name: default.wildcard-solver.solver._.wild.test.80
          paths: [~/\.well-known/acme-challenge/Tok-en_1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:wildcard-solver', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b8a8f336-09d9-5ed7-9d25-50c9649ced73', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [edited.example.com]
      id: 6c708c94-0a84-538a-948e-eb36ad919494
      name: default.edited.web.edited.example.com.80
      methods: [POST]
      paths: [/]
      path_handling: v0
      preserve_host: true
      protocols: [https]
      regex_priority: 0
      strip_path: true
      tags: ['k8s-name:edited', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:d3e70522-73fb-56a7-841c-2bbf7dfd48e0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
    - hosts: [folder.example.com]
      id: 4d93b79b-2fea-5542-b8f2-d204d1dfa451
      name: default.folder.web.folder.example.com.80
      paths: [/]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:folder', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:11a08b5c-a389-580d-b5d3-ae3068354463', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: solver.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:solver', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:7fa34d4d-8eaf-5d1a-8f22-df8df4ac0495', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
  plugins:
    - id: 84f23e8c-a9de-5a14-9344-4a570fd4cc7b
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:edited', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:d3e70522-73fb-56a7-841c-2bbf7dfd48e0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.edited.web.edited.example.com.80
    - id: 17e984f4-cf75-533d-94fd-4221e78c0a03
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:folder', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:11a08b5c-a389-580d-b5d3-ae3068354463', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.folder.web.folder.example.com.80
    - id: 2c932b6f-5dea-536e-a28a-b0137f8d6402
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.guarded.solver.guarded.example.com.80
    - id: 41557ee5-33a4-56de-9975-88ecb6f3b6a3
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.guarded-regex.web.suffix.example.com.80
    - id: 70a63f9e-b8b2-5881-9b4b-d74d1a2be35b
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.secure.web.secure.example.com.80
