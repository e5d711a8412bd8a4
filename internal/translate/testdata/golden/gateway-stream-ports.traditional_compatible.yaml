findings:
  - 'Gateway default/edge (advice): listener ends: its certificate does not cover ends.example.com, so clients that verify it will not connect'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener ends: ok, 1 attached
  Gateway default/edge listener tcp: ok, 1 attached
  Gateway default/edge listener through: ok, 1 attached
  Gateway default/edge listener udp: ok, 1 attached
  TCPRoute default/db parent 0: ok
  TLSRoute default/ends parent 0: ok
  TLSRoute default/through parent 0: ok
  UDPRoute default/dns parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: tcproute.default.db.0
      id: f76a4a3e-b3bb-5b4b-b965-444de66de69a
      name: tcproute.default.db.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      routes:
        - id: b51df0e0-76a4-544b-93f6-db4b76a77925
          name: tcproute.default.db.0.0
          protocols: [tcp]
          destinations:
            - port: 9000
          tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:TCPRoute', 'k8s-uid:ab5e6871-69de-5752-a31a-e35b33fb72d4', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
    - connect_timeout: 60000
      host: udproute.default.dns.0
      id: 6b9f7995-f1d5-56c8-acc5-51df25a821a9
      name: udproute.default.dns.0
      port: 80
      protocol: udp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      routes:
        - id: 72879a24-eae0-5294-bc2d-d73372432c17
          name: udproute.default.dns.0.0
          protocols: [udp]
          destinations:
            - port: 9053
          tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:UDPRoute', 'k8s-uid:6b9b5aba-3045-5c0a-8678-845678788938', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
    - connect_timeout: 60000
      host: tlsroute.default.ends.0
      id: 3011b936-a325-58f2-a65c-48c3017a6dfb
      name: tlsroute.default.ends.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      routes:
        - id: 53bb317c-a216-5346-8ad9-ddccd8666c71
          name: tlsroute.default.ends.0.0
          protocols: [tls]
          snis: [ends.example.com]
          destinations:
            - port: 9443
          tags: ['k8s-name:ends', 'k8s-namespace:default', 'k8s-kind:TLSRoute', 'k8s-uid:fd7ef666-d452-5c5a-9722-ed9c6d0ff644', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
    - connect_timeout: 60000
      host: tlsroute.default.through.0
      id: 8e3d4818-f46c-5e0d-a1e2-312392864f04
      name: tlsroute.default.through.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1c82b61a-482c-59b7-b865-69b1597a4b81', 'k8s-version:v1']
      routes:
        - id: 7024c644-77d6-5c9c-8599-ba4ba3a1c002
          name: tlsroute.default.through.0.0
          protocols: [tls_passthrough]
          snis: [through.example.com]
          destinations:
            - port: 9443
          tags: ['k8s-name:through', 'k8s-namespace:default', 'k8s-kind:TLSRoute', 'k8s-uid:e68a5275-80d9-55da-96f6-fa4a8e5937aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
  upstreams:
    - name: tcproute.default.db.0
      algorithm: round-robin
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: udproute.default.dns.0
      algorithm: round-robin
      tags: ['k8s-name:dns', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a8d7cf46-c877-56a7-a52a-1d5f760eb843', 'k8s-version:v1']
      targets:
        - target: 192.0.2.3:8080
    - name: tlsroute.default.ends.0
      algorithm: round-robin
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: tlsroute.default.through.0
      algorithm: round-robin
      tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1c82b61a-482c-59b7-b865-69b1597a4b81', 'k8s-version:v1']
      targets:
        - target: 192.0.2.2:8080
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: ends.example.com
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
