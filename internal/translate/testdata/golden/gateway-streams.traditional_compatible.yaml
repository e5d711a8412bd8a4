findings:
  - 'Gateway default/edge (advice): listener ends: its certificate does not cover db.example.com, so clients that verify it will not connect'
  - 'TCPRoute default/b-newer (broken): TCP port 9000 is not served for it: TCPRoute default/a-older has that'
  - 'TCPRoute default/no-backend (broken): spec.rules[0]: Service default/absent does not exist; the rule refuses connections'
  - 'TLSRoute default/ends (advice): db.example.com on port 9443 overlaps with another route''s server name, and the router flavor traditional_compatible may choose either: that takes expressions'
  - 'TLSRoute default/through (advice): *.example.com on port 9443 overlaps with another route''s server name, and the router flavor traditional_compatible may choose either: that takes expressions'
  - 'TLSRoute default/through (advice): a.example.com on port 9443 overlaps with another route''s server name, and the router flavor traditional_compatible may choose either: that takes expressions'
  - 'TLSRoute default/through (advice): the router flavor traditional_compatible cannot keep it off listeners that have a narrower hostname or another port: that takes expressions'
  - 'UDPRoute default/dns (broken): UDP port 9000 is not served for it: the router flavor traditional_compatible cannot tell TCP from UDP on one port, and TCPRoute default/a-older has the other'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener ends: OverlappingTLSConfig=True/OverlappingHostnames, 1 attached
  Gateway default/edge listener spare: ok, 1 attached
  Gateway default/edge listener tcp: ok, 2 attached
  Gateway default/edge listener through: OverlappingTLSConfig=True/OverlappingHostnames, 1 attached
  Gateway default/edge listener udp: ok, 1 attached
  TCPRoute default/a-older parent 0: ok
  TCPRoute default/b-newer parent 0: ok
  TCPRoute default/no-backend parent 0: ResolvedRefs=False/BackendNotFound
  TLSRoute default/ends parent 0: ok
  TLSRoute default/through parent 0: ok
  UDPRoute default/dns parent 0: ok
counts:
  ClosedRoutes: 1
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: tcproute.default.a-older.0
      id: 95f26275-e20f-53f5-b6e1-31635bec3519
      name: tcproute.default.a-older.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - id: 9094fc30-647e-5e37-a69a-0cf7188bcce2
          name: tcproute.default.a-older.0.0
          protocols: [tcp]
          destinations:
            - port: 9000
          tags: ['k8s-name:a-older', 'k8s-namespace:default', 'k8s-kind:TCPRoute', 'k8s-uid:2575bb6d-a6e0-5854-808a-61935528139a', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
    - connect_timeout: 60000
      host: tlsroute.default.ends.0
      id: 3011b936-a325-58f2-a65c-48c3017a6dfb
      name: tlsroute.default.ends.0
      port: 80
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - id: 53bb317c-a216-5346-8ad9-ddccd8666c71
          name: tlsroute.default.ends.0.0
          protocols: [tls]
          snis: [db.example.com]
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
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - id: 7024c644-77d6-5c9c-8599-ba4ba3a1c002
          name: tlsroute.default.through.0.0
          protocols: [tls_passthrough]
          snis: [a.example.com]
          destinations:
            - port: 9443
          tags: ['k8s-name:through', 'k8s-namespace:default', 'k8s-kind:TLSRoute', 'k8s-uid:e68a5275-80d9-55da-96f6-fa4a8e5937aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
        - id: dd97cab6-9834-5831-a9af-62fa59ad0d2e
          name: tlsroute.default.through.0.1
          protocols: [tls_passthrough]
          snis: ['*.example.com']
          destinations:
            - port: 9443
          tags: ['k8s-name:through', 'k8s-namespace:default', 'k8s-kind:TLSRoute', 'k8s-uid:e68a5275-80d9-55da-96f6-fa4a8e5937aa', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
  routes:
    - id: 89186fe8-6b3e-52ff-8ab5-14e721741d6d
      name: tcproute.default.no-backend.0.0
      protocols: [tcp]
      destinations:
        - port: 9001
      tags: ['k8s-name:no-backend', 'k8s-namespace:default', 'k8s-kind:TCPRoute', 'k8s-uid:e5bebe84-50fa-5f6e-ad1e-d6c886e38b05', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
  upstreams:
    - name: tcproute.default.a-older.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: tlsroute.default.ends.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: tlsroute.default.through.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: c585a7e5-20c0-5221-bd7d-83996e6c9015
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:c585a7e5-20c0-5221-bd7d-83996e6c9015', 'k8s-version:v1']
  snis:
    - name: db.example.com
      certificate: c585a7e5-20c0-5221-bd7d-83996e6c9015
