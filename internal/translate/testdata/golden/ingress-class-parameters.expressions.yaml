findings:
  - 'Ingress default/web (advice): spec.rules[0].http.paths[0]: the path "/v[0-9]+" is matched as plain text, not as a pattern: a regular expression needs "/~" in front'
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
        - expression: (http.host == "example.com") && ((http.path ^= "/v[0-9]+") || (http.path ^= "/plain.txt") || (http.path == "/a+b"))
          id: a890493f-3672-5222-bbc5-8051babc16fb
          name: default.web.web.example.com.80
          preserve_host: true
          priority: 57178899677194
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: web.default.svc.cluster.local:80
