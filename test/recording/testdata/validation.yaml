# What POST /schemas/ENTITY/validate can and cannot judge.
anchors:
  - &absent {id: 00000000-0000-4000-8000-000000000000}
cases:
  - name: an upstream by itself
    flavors: [traditional_compatible]
    validate:
      - upstreams: {name: app, algorithm: consistent-hashing, hash_on: header, hash_on_header: sound}
      - upstreams: {name: app, algorithm: consistent-hashing, hash_on: header, hash_on_header: not a header}
      - upstreams: {name: app, hash_on: ip, hash_fallback: ip}
      - upstreams: {name: app, healthchecks: {active: {http_path: no-slash, healthy: {http_statuses: [200, 5]}}}}
  - name: nothing may be nested
    flavors: [traditional_compatible]
    validate:
      - upstreams: {name: app, targets: [{target: "192.0.2.1:80"}]}
      - services: {host: app, routes: [{paths: [/]}]}
  - name: a reference is an ID, and is not looked up
    flavors: [traditional_compatible]
    validate:
      - targets: {target: "192.0.2.1:80", upstream: *absent}
      - targets: {target: not a host, upstream: *absent}
      - services: {host: app, protocol: https, client_certificate: *absent, ca_certificates: [00000000-0000-4000-8000-000000000000]}
      - services: {host: app, protocol: http, client_certificate: *absent}
      - plugins: {name: cors, route: *absent, service: *absent}
  - name: a plugin's config and what it is bound to
    flavors: [traditional_compatible]
    validate:
      - plugins: {name: key-auth, config: {hide_credentials: perhaps}}
      - plugins: {name: key-auth, consumer: *absent}
      - plugins: {name: request-transformer, consumer: *absent, config: {remove: {headers: [no header]}}}
  - name: a list for a record
    flavors: [traditional_compatible]
    validate:
      - plugins: {name: zipkin}
      - plugins: {name: zipkin, config: {queue: [1]}}
      - plugins: {name: zipkin, config: {propagation: [1]}}
  - name: a route
    validate:
      - routes: {name: app, paths: [/]}
      - routes: {name: app, paths: [no-slash]}
  - name: a duplicate of what is loaded passes
    flavors: [traditional_compatible]
    config:
      upstreams: [{name: app}]
      consumers: [{username: alice, custom_id: one}]
    validate:
      - upstreams: {name: app}
      - consumers: {username: alice, custom_id: one}
