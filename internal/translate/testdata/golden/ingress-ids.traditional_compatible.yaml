findings:
  - 'Ingress foo-namespace/foo (broken): annotation konghq.com/tags has a tag with "/" or a control character, which Kong refuses (item 2); it is ignored'
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: foo-svc.foo-namespace.80.svc
      id: fe1e2edc-5479-52fe-b0f4-b90d8d5f83ba
      name: foo-namespace.foo-svc.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:foo-svc', 'k8s-namespace:foo-namespace', 'k8s-kind:Service', 'k8s-uid:6ea46233-49f1-5c16-be65-eb0a8835bb28', 'k8s-version:v1', backend]
      routes:
        - hosts: [example.com]
          id: 3eee2c18-8fcc-5661-8f84-5c89adfa404f
          name: foo-namespace.foo.foo-svc.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:foo', 'k8s-namespace:foo-namespace', 'k8s-kind:Ingress', 'k8s-uid:6b59eef8-e174-5d3d-8d11-232df9303730', 'k8s-group:networking.k8s.io', 'k8s-version:v1', team-a]
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: foo-svc.foo-namespace.80.svc
      algorithm: round-robin
      tags: ['k8s-name:foo-svc', 'k8s-namespace:foo-namespace', 'k8s-kind:Service', 'k8s-uid:6ea46233-49f1-5c16-be65-eb0a8835bb28', 'k8s-version:v1', backend]
