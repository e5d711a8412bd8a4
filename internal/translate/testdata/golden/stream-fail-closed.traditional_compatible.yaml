findings:
  - 'KongClusterPlugin everywhere (broken): configFrom: Secret default/absent does not exist; the routes that use it are closed'
  - 'TCPIngress default/absent-plugin (broken): KongPlugin default/absent does not exist, nor does a KongClusterPlugin of that name with our ingress class; its routes are closed'
  - 'TCPIngress default/bad-hosts (broken): host "192.0.2.1" is left out: a TLS connection can be matched by DNS name only'
  - 'TCPIngress default/bad-hosts (broken): route default.bad-hosts.1 is left out: TLS passthrough needs a host name, or Kong''s expressions router'
  - 'TCPIngress default/bad-protocols (broken): annotation konghq.com/protocols has the item "https", which is not one of tcp, tls, tls_passthrough; the routes are closed'
  - 'TCPIngress default/host-without-tls (broken): spec.rules[0] is left out: to match a host, the annotation konghq.com/protocols must include tls'
  - 'TCPIngress default/http-plugin (broken): KongPlugin default/auth runs on HTTP only, unless its protocols include tcp, tls or udp; its routes are closed'
  - 'UDPIngress default/secure (broken): Service default/secure: annotation konghq.com/protocol asks for TLS, which Kong cannot add to UDP; the routes to it are closed'
counts:
  ClosedRoutes: 4
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 0
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: db.default.5432.svc
      id: b4d142a6-9f9a-511a-839d-638f514f7f9a
      name: default.db.5432
      port: 5432
      protocol: tcp
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      routes:
        - id: abee8a0d-b764-5cce-ad23-8fe6e17da068
          name: default.guarded.0
          protocols: [tcp, tls]
          destinations:
            - port: 9000
          tags: ['k8s-name:guarded', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:6cca81b4-0d88-5c52-be31-a67121634d24', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - connect_timeout: 60000
      host: secure.default.5432.svc
      id: 48762f81-0d39-5c5e-8ac2-251f08638db0
      name: default.secure.5432
      port: 5432
      protocol: tls
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1c82b61a-482c-59b7-b865-69b1597a4b81', 'k8s-version:v1']
      routes:
        - id: 8fdd7439-c14c-5b32-b5f2-5842b6d799a6
          name: default.snis.0
          preserve_host: true
          protocols: [tcp, tls]
          snis: [a.example.com, b.example.com]
          destinations:
            - port: 9006
          tags: ['k8s-name:snis', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:760020e4-c207-59c2-ab2c-4037dc69c050', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
  routes:
    - id: 1e814935-43cc-5370-b049-cfe930e7d1b2
      name: default.absent-plugin.0
      protocols: [tcp, tls]
      destinations:
        - port: 9001
      tags: ['k8s-name:absent-plugin', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:4e482f5f-f98d-5373-b0e3-4d0e3fa6c20c', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - id: 3f68f74d-3438-52f1-86dc-ccfbde73bf9a
      name: default.bad-protocols.0
      protocols: [tcp, tls]
      destinations:
        - port: 9003
      tags: ['k8s-name:bad-protocols', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:844db37f-e0be-5089-9ad1-569d01456c19', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - id: 308201b9-2946-57d6-9870-f92b4247951f
      name: default.http-plugin.0
      protocols: [tcp, tls]
      destinations:
        - port: 9002
      tags: ['k8s-name:http-plugin', 'k8s-namespace:default', 'k8s-kind:TCPIngress', 'k8s-uid:473feac3-af89-576c-90ca-e54ba4e1edcd', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
    - id: 3e98763c-c972-5515-bad1-2f3dd58d42f7
      name: default.secure.0.udp
      protocols: [udp]
      destinations:
        - port: 9007
      tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:UDPIngress', 'k8s-uid:7ab9b5fc-722a-5e1d-b2d2-bb835e2717c8', 'k8s-group:configuration.konghq.com', 'k8s-version:v1beta1']
  upstreams:
    - name: db.default.5432.svc
      algorithm: round-robin
      tags: ['k8s-name:db', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:a898005d-2bfa-5efc-99de-8b317d420ec7', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: secure.default.5432.svc
      algorithm: round-robin
      tags: ['k8s-name:secure', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:1c82b61a-482c-59b7-b865-69b1597a4b81', 'k8s-version:v1']
  plugins:
    - id: 662fd06b-79ee-5707-b7ea-4da87bea2bc5
      name: ip-restriction
      config:
        allow: [192.0.2.0/24]
      enabled: true
      tags: ['k8s-name:office', 'k8s-namespace:default', 'k8s-kind:KongPlugin', 'k8s-uid:bb5a3080-ac07-551e-b92a-3bb0c0a194e7', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
      route: default.guarded.0
