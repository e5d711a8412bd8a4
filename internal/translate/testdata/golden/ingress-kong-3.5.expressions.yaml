findings: []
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
        - expression: ((http.host == "plain.example.com") && (http.path ^= "/")) && (net.protocol ^= "http")
          id: 334528df-e206-56ac-afb5-9e40ddb4b5b4
          name: default.plain.web.plain.example.com.80
          preserve_host: true
          priority: 57178899677185
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:plain', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:4e0c2ff0-9a39-512a-873f-e76d8829cada', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: web.default.80.tcp.svc
      id: dbde1959-cd68-5094-b596-c84b03ab9419
      name: default.web.80.tcp
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: net.dst.port == 9000
          id: 41a28eae-399f-5907-9128-0b7e989e6e76
          name: default.stream.0
          priority: 1
          protocols: [tcp, tls]
          tags: ['k8s-name:stream', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:05383b40-19dc-5117-86d0-7244ca932caf', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: web.default.80.tcp.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
