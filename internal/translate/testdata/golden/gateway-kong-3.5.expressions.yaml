findings:
  - 'HTTPRoute default/internal (advice): Kong before 3.6 cannot keep it off listeners that have another port'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener internal: ok, 2 attached
  Gateway default/edge listener public: ok, 1 attached
  HTTPRoute default/both parent 0: ok
  HTTPRoute default/internal parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.both.0
      id: aef028bc-9284-50fd-ac10-2688e1dba872
      name: httproute.default.both.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "b.example.com") && (net.protocol ^= "http") && (http.path ^= "/")
          id: 6ec41b85-e811-53bf-a2e0-996e9919d7db
          name: httproute.default.both.b.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:both', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:09e64005-fb5c-5dd7-ad06-861244206082', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.internal.0
      id: a2fbc1c7-1a01-5e97-88b7-95ff602f5ce9
      name: httproute.default.internal.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.com") && (net.protocol ^= "http") && (net.protocol ^= "http") && (http.path ^= "/")
          id: 7352b207-7797-5294-ac91-21ccdab409dd
          name: httproute.default.internal.a.example.com.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [http]
          strip_path: false
          tags: ['k8s-name:internal', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:84c5d68b-4717-5aee-bbce-63b4d31cb9f5', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.both.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
    - name: httproute.default.internal.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
