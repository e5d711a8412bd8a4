findings:
  - 'HTTPRoute default/canary (advice): spec.rules[0] takes requests from spec.rules[0] of HTTPRoute default/stable, without its key-auth, for example GET http://canary.example.com/ with X-Canary: yes'
  - 'HTTPRoute default/plain-site (advice): spec.rules[0] takes requests from spec.rules[0].http.paths[0] of Ingress default/secure-site, without its key-auth, for example GET https://a.schemes.test/; the router flavor traditional_compatible cannot choose by scheme, which takes expressions'
  - 'HTTPRoute default/stable (advice): spec.rules[0] loses requests to spec.rules[0] of HTTPRoute default/canary, which lacks its key-auth, for example GET http://canary.example.com/ with X-Canary: yes'
  - 'Ingress default/any-admin (advice): spec.rules[0].http.paths[0] takes requests from spec.rules[0].http.paths[0] of Ingress default/versioned, without its key-auth, for example GET http://regex.example.com/api/v1/admin'
  - 'Ingress default/any-server-name (advice): spec.rules[0].http.paths[0] takes requests from spec.rules[0].http.paths[0] of Ingress default/by-server-name, without its key-auth, for example GET https://sni.example.com/admin with another TLS server name, which any client can send'
  - 'Ingress default/by-server-name (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0].http.paths[0] of Ingress default/any-server-name, which lacks its key-auth, for example GET https://sni.example.com/admin with another TLS server name, which any client can send'
  - 'Ingress default/closed (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
  - 'Ingress default/closed (advice): spec.rules[0].http.paths[0] may lose requests to spec.rules[0].http.paths[0] of Ingress default/reads, which lacks its missing plugin, for example GET http://closed.example.com/admin'
  - 'Ingress default/covered (advice): spec.rules[0].http.paths[0] is unreachable: all its requests go to spec.rules[0].http.paths[0] of Ingress default/covering, for example GET http://covered.example.com/api'
  - 'Ingress default/covering (advice): spec.rules[0].http.paths[0] takes all the requests of spec.rules[0].http.paths[0] of Ingress default/covered, for example GET http://covered.example.com/api'
  - 'Ingress default/for-most (advice): spec.rules[0].http.paths[0] may take requests from spec.rules[0].http.paths[0] of Ingress default/for-office, without its ip-restriction, for example GET http://lists.example.com/admin'
  - 'Ingress default/for-office (advice): spec.rules[0].http.paths[0] may lose requests to spec.rules[0].http.paths[0] of Ingress default/for-most, which lacks its ip-restriction, for example GET http://lists.example.com/admin'
  - 'Ingress default/four-kinds (advice): spec.rules[0].http.paths[0] has four kinds of condition, or a regex priority outside 0 to 4095, and so its priority overflows in the router flavor traditional_compatible: it goes before all other routes, and Kong''s router may fail on a later change; use expressions'
  - 'Ingress default/internal (advice): spec.rules[0].http.paths[0] may lose requests to a route in another namespace, which lacks its key-auth, for example GET http://header.example.com/internal with X-Own: ... and X-Token: not-for-others'
  - 'Ingress default/original (advice): spec.rules[0].http.paths[0] has the same match as a route in another namespace, and takes its requests, for example GET http://copy.example.com/'
  - 'Ingress default/reads (advice): spec.rules[0].http.paths[0] may take requests from spec.rules[0].http.paths[0] of Ingress default/closed, without its missing plugin, for example GET http://closed.example.com/admin'
  - 'Ingress default/same-backend (advice): spec.rules[0].http.paths[0] takes requests from spec.rules[0].http.paths[0] of Ingress default/wide, without its key-auth, for example GET http://a.wide.test/admin'
  - 'Ingress default/secure-site (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0] of HTTPRoute default/plain-site, which lacks its key-auth, for example GET https://a.schemes.test/; the router flavor traditional_compatible cannot choose by scheme, which takes expressions'
  - 'Ingress default/versioned (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0].http.paths[0] of Ingress default/any-admin, which lacks its key-auth, for example GET http://regex.example.com/api/v1/admin'
  - 'Ingress default/whole-site (advice): spec.rules[0].http.paths[0] loses requests to a route in another namespace, which lacks its key-auth, for example GET http://site.example.com/x'
  - 'Ingress default/wide (advice): spec.rules[0].http.paths[0] loses requests to spec.rules[0].http.paths[0] of Ingress default/same-backend, which lacks its key-auth, for example GET http://a.wide.test/admin'
  - 'Ingress other/copy (advice): spec.rules[0].http.paths[0] is a duplicate: all its requests go to a route in another namespace, for example GET http://copy.example.com/'
  - 'Ingress other/nearly-all (advice): spec.rules[0].http.paths[0] takes requests from a route in another namespace, for example GET http://site.example.com/x'
  - 'Ingress other/snoop (advice): spec.rules[0].http.paths[0] may take requests from a route in another namespace, for example GET http://header.example.com/... with X-Own: mine and X-Token: ...'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 5 attached
  HTTPRoute default/canary parent 0: ok
  HTTPRoute default/meant-guarded parent 0: ok
  HTTPRoute default/meant-open parent 0: ok
  HTTPRoute default/plain-site parent 0: ok
  HTTPRoute default/stable parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 3
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: b.default.80.svc
      id: f7bb78c7-8dc5-5728-b807-824c0c7678f1
      name: default.b.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [regex.example.com]
          id: ae69be64-749c-5bf7-974b-46e383b7be4a
          name: default.any-admin.b.regex.example.com.80
          paths: ['~/api/[^/]+/admin$']
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:any-admin', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:393982f0-894f-5219-aa51-fa4ee517a92b', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [b.wide.test]
          id: f153b2ed-62cb-53ca-8649-0771168e47b2
          name: default.meant-other-backend.b.b.wide.test.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:meant-other-backend', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:f2079602-c12e-5e5c-ad2d-43094c0d62ba', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [covered.example.com]
          id: fbc23b05-4236-55c5-86e8-b69f44206252
          name: default.covered.b.covered.example.com.80
          paths: [/api/, ~/api$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:covered', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:832735be-b665-5485-a719-fd43ad35a129', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: a.default.80.svc
      id: 2cc5b682-a1e6-5736-a3fc-da300208a534
      name: default.a.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [sni.example.com]
          id: d1f914a5-bccb-57a6-9954-c03fcdd6d78e
          name: default.any-server-name.a.sni.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:any-server-name', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:4fd03a6a-cf2c-5f25-afcd-53a254bf606f', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [sni.example.com]
          id: 9dc75e3d-d9e7-5c4b-b3b5-63981e37b0b9
          name: default.by-server-name.a.sni.example.com.80
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          snis: [sni.example.com]
          tags: ['k8s-name:by-server-name', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:60e63b16-e6d5-5311-b06e-23911a82794c', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [caps.example.com, alias.example.com]
          id: edee52bf-e0e2-5e1c-87d4-78abba05d316
          name: default.capitals.a.caps.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:capitals', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:bfc2b615-d1ce-5cbf-9bf5-767bc6ef6336', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [lists.example.com]
          id: aaee340f-8126-5a6f-8970-4f49672c5e26
          name: default.for-most.a.lists.example.com.80
          paths: [~/.*n]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:for-most', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:39e8678a-68b5-5d6e-adc4-585ce66efaea', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [lists.example.com]
          id: 6ec9fdf3-156b-5451-8dc5-6d06bdc3d97d
          name: default.for-office.a.lists.example.com.80
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:for-office', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:9eeebbeb-9c0f-5224-8f62-2a48d493e2be', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [four.example.com]
          headers:
            x-a: [b]
          id: baf3a637-9ac9-5bc7-9623-c11b710b056c
          name: default.four-kinds.a.four.example.com.80
          methods: [GET]
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:four-kinds', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:e414d097-d2ca-5db9-bfc2-076277763b34', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [header.example.com]
          headers:
            x-token: [not-for-others]
          id: 8a5fe066-3924-5806-98dc-7dc7cbd1c738
          name: default.internal.a.header.example.com.80
          paths: [/internal/, ~/internal$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:internal', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:95c7532a-b005-5766-96f7-90c8341be7f5', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [twice.example.com]
          id: 6e151ddc-4366-5c1b-9d9d-cc5d10e11e68
          name: default.meant-twice.a.twice.example.com.80
          paths: [/, /]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:meant-twice', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:9de88691-7387-5f41-a744-8cb57a5fc7c7', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [closed.example.com]
          id: d60bfabc-7c6c-5cd5-bb88-6dc5af792f0e
          name: default.reads.a.closed.example.com.80
          methods: [GET]
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:reads', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:a84d64b9-657a-51d6-9c31-f06d0e5038ad', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [a.wide.test]
          id: 0134727a-c3dd-54b2-9cef-01b17b477e17
          name: default.same-backend.a.a.wide.test.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:same-backend', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:77654723-6d58-5e77-a39f-bf0938166eec', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: ['*.schemes.test']
          id: 4fc97f25-2710-5461-9d53-241b7b96d479
          name: default.secure-site.a._.schemes.test.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:secure-site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:ee4c36c3-253d-5746-8f97-11816390a63c', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [regex.example.com]
          id: e624f905-1a81-5ae6-a133-2062e5d6d882
          name: default.versioned.a.regex.example.com.80
          paths: [/api/v1/, ~/api/v1$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:versioned', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:925a864c-8f7a-55c5-a114-add8cca155d7', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [site.example.com]
          id: 3f5aee6d-2ca7-5389-950e-9915babfea62
          name: default.whole-site.a.site.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:whole-site', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:f3a52ff7-8ea0-5395-ba1c-8f016f2ce303', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: ['*.wide.test']
          id: e15b1256-14a0-55cb-a8aa-cbf293a8f610
          name: default.wide.a._.wide.test.80
          paths: [/admin/, ~/admin$]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:wide', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:24c632ad-1020-5530-88d5-8ea23602c164', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [covered.example.com]
          id: f3e1adcc-894c-54f4-a63a-bffcff245f88
          name: default.covering.a.covered.example.com.80
          paths: [~/api]
          path_handling: v0
          preserve_host: true
          regex_priority: 1
          strip_path: false
          tags: ['k8s-name:covering', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:45b191f1-ed1b-588a-8349-9e918f55ff76', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [copy.example.com]
          id: b630dfa9-27b9-5c44-be1e-4429f239878e
          name: default.original.a.copy.example.com.80
          paths: [~/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:original', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:7149bd19-457b-5073-b551-57f11d5f0520', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: a.other.80.svc
      id: c4daa547-9508-5328-b9b6-96a687620d58
      name: other.a.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:other', 'k8s-kind:Service', 'k8s-uid:f640b12e-750f-5ec7-bc03-eeacc84e448f', 'k8s-version:v1']
      routes:
        - hosts: [site.example.com]
          id: 0ffb8907-c2a5-5c68-b5b4-6aa0aed9a8e0
          name: other.nearly-all.a.site.example.com.80
          paths: [~/.+]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:nearly-all', 'k8s-namespace:other', 'k8s-kind:Ingress', 'k8s-uid:709f812d-954c-5233-aef1-adb7241e61a3', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [header.example.com]
          headers:
            x-own: [mine]
          id: 6107a17b-0606-5fc2-abab-a88b804015c4
          name: other.snoop.a.header.example.com.80
          paths: [~/.*]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:snoop', 'k8s-namespace:other', 'k8s-kind:Ingress', 'k8s-uid:271c96b9-24ae-5349-972d-27acb56fec0e', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [copy.example.com]
          id: 8651db99-9c25-5d94-93ad-d2fe3c1d9810
          name: other.copy.a.copy.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:copy', 'k8s-namespace:other', 'k8s-kind:Ingress', 'k8s-uid:412193fe-e080-511f-b94d-8fb20570c480', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.canary.0
      id: 4a64a2cf-2888-5330-b916-49c22ed7f96b
      name: httproute.default.canary.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [canary.example.com]
          headers:
            x-canary: [yes]
          id: 11fa874b-4302-5c71-bd28-69cfa4842c32
          name: httproute.default.canary.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:canary', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:e1e1fb5d-a94d-5197-899a-2cce9fd9f6e5', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.meant-guarded.0
      id: 969ff817-55ef-5cfa-8e50-1587ca68573c
      name: httproute.default.meant-guarded.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [meant.example.com]
          id: 49f416fc-ef1e-5179-83e1-c664e373d313
          name: httproute.default.meant-guarded.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:meant-guarded', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:a290a90d-36b7-579a-9ffa-d9439a30eadf', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.meant-open.0
      id: 3455a153-6387-5e9d-86f2-66e207bfe3b4
      name: httproute.default.meant-open.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [meant.example.com]
          id: 9f5c59f2-3e56-5ae2-81d9-f754b86c91dd
          name: httproute.default.meant-open.0.0
          paths: [~/healthz/, ~/healthz$, ~/public/.+]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:meant-open', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:b9f79a8f-1038-5543-b4fb-ac8ec772c484', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - hosts: [meant.example.com]
          id: 745526f5-294d-50d6-a060-a2b4b8111855
          name: httproute.default.meant-open.1.0
          methods: [OPTIONS]
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:meant-open', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:b9f79a8f-1038-5543-b4fb-ac8ec772c484', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.plain-site.0
      id: 676dd5a9-bc0e-58ef-b515-b892acea19b5
      name: httproute.default.plain-site.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      routes:
        - hosts: [a.schemes.test]
          id: 5a45a8e3-7fa9-5dc7-88f7-6c01d66c1790
          name: httproute.default.plain-site.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:plain-site', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:510699ec-e2bc-5e64-b592-1c78584ab54c', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.stable.0
      id: 3d1f8311-7860-579b-afd9-ae5a46e8ac71
      name: httproute.default.stable.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      routes:
        - hosts: [canary.example.com]
          id: d7f58173-19d9-57d5-816d-819ac8f2ba21
          name: httproute.default.stable.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:stable', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:0ac60ad2-7c0d-5424-ba41-cd78a48dcfa3', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  routes:
    - hosts: [closed.example.com]
      id: 0b2e0b29-f1bb-5589-bcd8-735bc1f0c487
      name: default.closed.a.closed.example.com.80
      paths: [/admin/, ~/admin$]
      path_handling: v0
      preserve_host: true
      regex_priority: 0
      strip_path: false
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:913cce9c-3891-502b-a510-c36c8a498ad8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      https_redirect_status_code: 426
      request_buffering: true
      response_buffering: true
  upstreams:
    - name: b.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: a.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: a.other.80.svc
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:other', 'k8s-kind:Service', 'k8s-uid:f640b12e-750f-5ec7-bc03-eeacc84e448f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.101:8080
    - name: httproute.default.canary.0
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.meant-guarded.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.meant-open.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.plain-site.0
      algorithm: round-robin
      tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:e0edcec5-3262-52b4-9d12-6bf845ca0318', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
    - name: httproute.default.stable.0
      algorithm: round-robin
      tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:c0a4c065-b04a-5617-8df3-19cf4e70c51e', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  plugins:
    - id: 8f3bb852-2e0b-5b39-90f4-5555839aeb9a
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.by-server-name.a.sni.example.com.80
    - id: 98455bc5-addf-5264-81ab-9ebb1e527a9d
      name: request-termination
      config:
        message: 'Service Unavailable: this route is closed until its configuration is repaired'
        status_code: 503
      enabled: true
      tags: ['k8s-name:closed', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:913cce9c-3891-502b-a510-c36c8a498ad8', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
      route: default.closed.a.closed.example.com.80
    - id: ee7d43f8-2dde-57be-a9ee-3ab285d033a4
      name: ip-restriction
      config:
        deny: [198.51.100.7]
      enabled: true
      tags: ['k8s-name:no-spam', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:eea83be2-c544-5f0a-92c6-e99922b3da26', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.for-most.a.lists.example.com.80
    - id: d9d8da18-b8bc-59ca-ab01-facc2bd57d2b
      name: ip-restriction
      config:
        allow: [192.0.2.0/24]
      enabled: true
      tags: ['k8s-name:office', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:bb5a3080-ac07-551e-b92a-3bb0c0a194e7', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.for-office.a.lists.example.com.80
    - id: 714ac43e-5b80-5752-aec6-1e0267b96e94
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.internal.a.header.example.com.80
    - id: 2d27e3ba-47eb-5622-9e37-2729deeaad46
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.secure-site.a._.schemes.test.80
    - id: cc6bbbf1-f5a4-5f60-a9d5-9aeacd4043a5
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.versioned.a.regex.example.com.80
    - id: daf73800-007e-5292-ac8e-c9b18e15b236
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.whole-site.a.site.example.com.80
    - id: 29cd88a5-ff27-53a3-a336-18c1029d9e10
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.wide.a._.wide.test.80
    - id: 997cf53c-65f1-5ddb-adb5-61712bb7edd5
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.original.a.copy.example.com.80
    - id: 8ae5dc10-90cb-5a00-a403-01a148a7e366
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.meant-guarded.0.0
    - id: 82ce9492-30ec-55e3-b55a-818b656ba7aa
      name: key-auth
      enabled: true
      tags: ['k8s-name:auth', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:b7964b7a-80ff-5b67-89ab-9077f1cdd013', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: httproute.default.stable.0.0
