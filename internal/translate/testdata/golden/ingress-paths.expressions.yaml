findings:
  - 'Ingress default/web (broken): spec.rules[1].http.paths[2] is left out: it has a "%" that is not followed by two hex digits'
  - 'Ingress default/web (broken): spec.rules[1].http.paths[3] is left out: it is not a valid regular expression: missing closing )'
  - 'Ingress default/web (broken): spec.rules[1].http.paths[4] is left out: the router flavor expressions supports no look-around or back-reference'
  - 'Ingress default/web (broken): spec.rules[2].http.paths[1] is left out: only a Service can be a backend'
  - 'Ingress default/web (advice): spec.rules[1].http.paths[0]: the Exact path "/say\"\\%41%3a" is matched as plain text, not as a pattern: a regular expression needs the pathType ImplementationSpecific, and "/~" in front'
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
        - expression: (http.host == "example.com") && ((http.path ^= "/") || ((http.path == "/a") || (http.path ^= "/a/")) || (http.path == "/v1.0/(x)/") || (http.path ^= "/b/c"))
          id: a890493f-3672-5222-bbc5-8051babc16fb
          name: default.web.web.example.com.80
          preserve_host: true
          priority: 57178899677194
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host =^ ".example.com") && ((http.path == "/say\"\\A%3A") || (http.path ~ "^/net\\.port=1$"))
          id: 16b87a1c-a859-5e08-ba50-eeeb14bcd842
          name: default.web.web._.example.com.80
          preserve_host: true
          priority: 57174604709899
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.path == "/any") || (http.path ^= "/any/")
          id: 096f0516-7df5-5caf-a6cc-7229c6439bc2
          name: default.web.web..80
          preserve_host: true
          priority: 54975581454341
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:1a5ec9f8-b6a0-5b94-93c0-bfa783df7e53', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.default.http.svc
      id: c03a982b-8538-566d-a472-11e3760faa1d
      name: default.web.http
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "example.com") && (http.path ~ "^/items/(\\d+)")
          id: 9da51bd2-a3ea-5c42-bac7-34effb8fa1e2
          name: default.web.web.example.com.http
          preserve_host: true
          priority: 57178899677196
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
        - target: 192.0.2.1:8080
    - name: web.default.http.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
