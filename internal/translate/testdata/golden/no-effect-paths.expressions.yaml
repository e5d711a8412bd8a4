findings:
  - 'HTTPRoute default/shop (advice): spec.rules[0].matches[1]: the PathPrefix path "/api/*" is matched as plain text, not as a pattern: a regular expression needs the type RegularExpression'
  - 'Ingress default/own-prefix (advice): spec.rules[0].http.paths[0]: the path "/~/v[0-9]+" is matched as plain text, not as a pattern: a regular expression needs "/@" in front'
  - 'Ingress default/patterns (advice): spec.rules[0].http.paths[0]: the Prefix path "/admin/.+" is matched as plain text, not as a pattern: a regular expression needs the pathType ImplementationSpecific, and "/~" in front'
  - 'Ingress default/patterns (advice): spec.rules[0].http.paths[1]: the Exact path "/(en|de)/help" is matched as plain text, not as a pattern: a regular expression needs the pathType ImplementationSpecific, and "/~" in front'
  - 'Ingress default/patterns (advice): spec.rules[0].http.paths[2]: the Prefix path "/~/marked" is matched as plain text, not as a pattern: a regular expression needs the pathType ImplementationSpecific, and "/~" in front'
  - 'Ingress default/patterns (advice): spec.rules[0].http.paths[3]: the path "/static/*" is matched as plain text, not as a pattern: a regular expression needs "/~" in front'
  - 'Ingress default/patterns (advice): spec.rules[0].http.paths[4]: the path "/end$" is matched as plain text, not as a pattern: a regular expression needs "/~" in front'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 1 attached
  HTTPRoute default/shop parent 0: ok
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
        - expression: (http.host == "own.example.com") && (http.path ^= "/~/v[0-9]+")
          id: 15f78319-dc70-5d21-a231-b7baa2e2e177
          name: default.own-prefix.web.own.example.com.80
          preserve_host: true
          priority: 57178899611658
          strip_path: false
          tags: ['k8s-name:own-prefix', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b4b7bc24-c48a-5982-ae8a-1106dfed4ed2', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "patterns.example.com") && (((http.path == "/admin/.+") || (http.path ^= "/admin/.+/")) || (http.path == "/(en|de)/help") || ((http.path == "/~/marked") || (http.path ^= "/~/marked/")) || (http.path ^= "/static/*") || (http.path ^= "/end$"))
          id: a4a1d9da-360b-51da-ba98-674cc2952264
          name: default.patterns.web.patterns.example.com.80
          preserve_host: true
          priority: 57178899677197
          strip_path: false
          tags: ['k8s-name:patterns', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b0639bd5-6f2b-5081-b0c2-eeadc0aab815', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "plain.example.com") && ((http.path ~ "^/v[0-9]+") || (http.path == "/app.js") || ((http.path == "/c++") || (http.path ^= "/c++/")) || ((http.path == "/~alice") || (http.path ^= "/~alice/")) || (http.path == "/Items(1)/$value"))
          id: 3c92f38a-a1b4-5a6d-b27e-55ab1865f662
          name: default.patterns.web.plain.example.com.80
          preserve_host: true
          priority: 57178899677200
          strip_path: false
          tags: ['k8s-name:patterns', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:b0639bd5-6f2b-5081-b0c2-eeadc0aab815', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.shop.0
      id: 38422aa2-a827-5029-9cdb-beffccf1fe42
      name: httproute.default.shop.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && (http.path ~ "^/v[0-9]+")
          id: 2de16ede-ce37-5431-b45f-15ead4d6eabc
          name: httproute.default.shop.shop.example.com.0.0
          preserve_host: true
          priority: 44538869583871
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "shop.example.com") && (net.dst.port > 0) && ((http.path == "/api/*") || (http.path ^= "/api/*/"))
          id: 8d28b4ee-2646-55ea-9890-e4909dd766f2
          name: httproute.default.shop.shop.example.com.0.1
          preserve_host: true
          priority: 44530262872063
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.shop.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
