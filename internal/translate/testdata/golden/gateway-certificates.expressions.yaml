findings:
  - 'Gateway default/edge (broken): listener lost: TLS host ingress.example.com is served with another certificate, that of Ingress default/older'
  - 'Gateway default/edge (advice): listener kept: its certificate does not cover gateway.example.com, so clients that verify it will not connect'
  - 'Gateway default/edge (advice): listener lost: its certificate does not cover ingress.example.com, so clients that verify it will not connect'
  - 'Gateway default/edge (advice): listener wide: its certificate does not cover *.example.org, so clients that verify it will not connect'
  - 'Ingress default/newer (broken): TLS host gateway.example.com is served with another certificate, that of Gateway default/edge'
  - 'Ingress default/newer (broken): TLS host stream.example.com is served with another certificate, that of TCPIngress default/db'
  - 'Ingress default/newer (advice): the certificate in Secret default/ingress does not cover gateway.example.com, so clients that verify it will not connect'
  - 'Ingress default/newer (advice): the certificate in Secret default/ingress does not cover stream.example.com, so clients that verify it will not connect'
  - 'Ingress default/older (advice): the certificate in Secret default/ingress does not cover ingress.example.com, so clients that verify it will not connect'
  - 'TCPIngress default/db (advice): the certificate in Secret default/stream does not cover stream.example.com, so clients that verify it will not connect'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener kept: ok, 0 attached
  Gateway default/edge listener lost: ok, 0 attached
  Gateway default/edge listener wide: ok, 1 attached
  HTTPRoute default/deep parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.default.deep.0
      id: cb6d33c2-7490-5729-a5b5-01bd2c8e92c6
      name: httproute.default.deep.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - expression: (http.host == "a.example.org") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: 4600af28-948c-5baf-bf32-56d62dbed33a
          name: httproute.default.deep.a.example.org.0.0
          preserve_host: true
          priority: 44427141713919
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:deep', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4340499f-7652-5480-9c4e-eb0abf9202aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host == "a.b.example.org") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: 80de319d-0eb4-5889-b4af-f840a8631431
          name: httproute.default.deep.a.b.example.org.0.0
          preserve_host: true
          priority: 44495861190655
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:deep', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4340499f-7652-5480-9c4e-eb0abf9202aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
        - expression: (http.host =^ ".c.example.org") && ((net.protocol == "https") && (net.dst.port > 0)) && (http.path ^= "/")
          id: 65536f34-4bc9-588b-bdec-414ddac9c184
          name: httproute.default.deep._.c.example.org.0.0
          preserve_host: true
          priority: 35699768168447
          protocols: [https]
          strip_path: false
          tags: ['k8s-name:deep', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:4340499f-7652-5480-9c4e-eb0abf9202aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.default.deep.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: b90a13c2-56a8-5fa8-882d-8f2c551605ba
      cert: <cert ingress>
      key: <key ingress>
      tags: ['k8s-name:ingress', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:b90a13c2-56a8-5fa8-882d-8f2c551605ba', 'k8s-version:v1']
    - id: 490f2e1b-716f-5856-bdbc-51c0ad26b48c
      cert: <cert stream>
      key: <key stream>
      tags: ['k8s-name:stream', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:490f2e1b-716f-5856-bdbc-51c0ad26b48c', 'k8s-version:v1']
    - id: 602891d6-c544-5a63-a763-9c55939f78d1
      cert: <cert gateway>
      key: <key gateway>
      tags: ['k8s-name:gateway', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:602891d6-c544-5a63-a763-9c55939f78d1', 'k8s-version:v1']
  snis:
    - name: '*.c.example.org'
      certificate: 602891d6-c544-5a63-a763-9c55939f78d1
    - name: '*.example.org'
      certificate: 602891d6-c544-5a63-a763-9c55939f78d1
    - name: a.b.example.org
      certificate: 602891d6-c544-5a63-a763-9c55939f78d1
    - name: gateway.example.com
      certificate: 602891d6-c544-5a63-a763-9c55939f78d1
    - name: ingress.example.com
      certificate: b90a13c2-56a8-5fa8-882d-8f2c551605ba
    - name: stream.example.com
      certificate: 490f2e1b-716f-5856-bdbc-51c0ad26b48c
