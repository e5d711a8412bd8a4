findings: []
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 3 attached
  HTTPRoute default/a parent 0: ok
  HTTPRoute default/b parent 0: ok
  HTTPRoute default/c-slow parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.svc.default.web.80.1
      id: 7244921c-bc23-5fa3-800f-159c8c5a30b2
      name: httproute.default.svc.default.web.80.1
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.com") && (net.dst.port > 0) && (http.path ^= "/")
          id: b8010cef-a07b-5aba-86a0-53127dd90fe7
          name: httproute.default.a.a.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:a', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:6eca2c0a-4d6f-5206-a1d4-ca8978175281', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "b.example.com") && (net.dst.port > 0) && (http.path ^= "/")
          id: 6f46a837-c860-5992-a96c-371d48bce96b
          name: httproute.default.b.b.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:b', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:2151a97e-0fe7-5e77-9e01-bcd5ef627895', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 2147483646
      host: httproute.default.svc.default.web.80.1-2
      id: f4f8f33d-f798-5c5a-a976-7fad76969f08
      name: httproute.default.svc.default.web.80.1-2
      port: 80
      protocol: http
      read_timeout: 2147483646
      retries: 5
      write_timeout: 2147483646
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "c.example.com") && (net.dst.port > 0) && (http.path ^= "/")
          id: a613b759-9965-5842-aa2a-ad9cb55cbca8
          name: httproute.default.c-slow.c.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:c-slow', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:9505cff3-2680-5d2b-964f-6f707cdeb4a9', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.svc.default.web.80.1
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.svc.default.web.80.1-2
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
