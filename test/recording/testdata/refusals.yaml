# Configs that Kong refuses, and whom it blames.
anchors:
  - &id 00000000-0000-4000-8000-000000000001
  - &pair {id: *id, cert: {{cert "a"}}, key: {{key "a"}}}
  - &password [{username: al, basicauth_credentials: [{username: al, password: pw}]}]
cases:
  - {name: another format version, config: {_format_version: "9.0"}}
  - {name: an unknown list, config: {colours: []}}
  - {name: an unknown field, config: {services: [{name: s, host: h, colour: red, tags: [t]}]}}
  - {name: "an unknown field, unflattened", unflattened: true, config: {services: [{name: s, host: h, colour: red}]}}
  - {name: several bad fields, config: {services: [{name: "a:b", host: h, port: 70000, read_timeout: 0, path: x}]}}
  - {name: a bad tag, config: {consumers: [{username: al, tags: ["a/b"]}]}}
  - {name: a path on a grpc service, config: {services: [{name: s, host: h, protocol: grpc, path: /x}]}}
  - {name: verification on a grpcs service, config: {services: [{name: s, host: h, protocol: grpcs, tls_verify: true}]}}
  - {name: a bad nested route, config: {services: [{name: s, host: h, routes: [{name: r, paths: [/, x], tags: [t]}]}]}}
  - {name: paths that are not normalized, config: {routes: [{name: r, paths: [/a//b, /a/../b, /%61]}]}}
  - {name: a broken regex, config: {routes: [{name: r, paths: ["~/a("]}]}}
  - {name: bad hosts, config: {routes: [{name: r, hosts: ["*", "a.*.test"]}]}}
  - {name: a lower-case method, config: {routes: [{name: r, methods: [get]}]}}
  - {name: a Host header match, config: {routes: [{name: r, headers: {host: [a]}}]}}
  - {name: a route without a condition, flavors: [traditional_compatible], config: {routes: [{name: r}]}}
  - {name: strip_path on a grpc route, config: {routes: [{name: r, protocols: [grpc], paths: [/], strip_path: true}]}}
  - {name: http and grpc on one route, config: {routes: [{name: r, protocols: [http, grpc], paths: [/]}]}}
  - {name: snis on an http route, config: {routes: [{name: r, protocols: [http], snis: [a.test], paths: [/]}]}}
  - {name: paths on a tcp route, config: {routes: [{name: r, protocols: [tcp], paths: [/], destinations: [{port: 1}]}]}}
  - {name: a broken expression, flavors: [expressions], config: {routes: [{name: r, expression: "http.path ="}]}}
  - {name: an expression with paths, flavors: [expressions], config: {routes: [{name: r, expression: 'http.path == "/"', paths: [/]}]}}
  - {name: an upstream named by an address, config: {upstreams: [{name: 192.0.2.1}]}}
  - {name: a bad weight, config: {upstreams: [{name: u, targets: [{target: "192.0.2.1:80", weight: 70000}]}]}}
  - {name: hashing on a header without its name, config: {upstreams: [{name: u, hash_on: header}]}}
  - {name: an unknown plugin, config: {plugins: [{name: mine, tags: [t]}]}}
  - {name: a bad plugin option, config: {routes: [{name: r, paths: [/], plugins: [{name: key-auth, config: {key_names: 1, a: b}}]}]}}
  - {name: rate-limiting without a limit, config: {plugins: [{name: rate-limiting}]}}
  - {name: limits that shrink, config: {plugins: [{name: rate-limiting, config: {second: 9, minute: 1}}]}}
  - {name: oauth2 without a grant, config: {plugins: [{name: oauth2}]}}
  - {name: acl with both lists, config: {plugins: [{name: acl, config: {allow: [a], deny: [b]}}]}}
  - {name: a message and a body, config: {plugins: [{name: request-termination, config: {message: a, body: b}}]}}
  - {name: a relative redirect, config: {plugins: [{name: redirect, config: {location: /a}}]}}
  - {name: key-auth for a consumer, config: {consumers: [{username: al}], plugins: [{name: key-auth, consumer: al}]}}
  - {name: a plugin for an absent route, config: {plugins: [{name: cors, route: gone}]}}
  - {name: a named plugin for an absent route, config: {plugins: [{name: cors, instance_name: i, route: gone}]}}
  - {name: a route for an absent service, config: {routes: [{name: r, paths: [/], service: gone}]}}
  - {name: two services of one name, config: {services: [{name: s, host: a, tags: [one]}, {name: s, host: b, tags: [two]}]}}
  - name: two nested routes of one name
    config: &twins {services: [{name: a, host: h, routes: [{name: r, paths: [/a]}]}, {name: b, host: h, routes: [{name: r, paths: [/b]}]}]}
  - name: two nested routes of one name, and a bystander
    config: {<<: *twins, routes: [{name: bystander, paths: [/c], tags: [innocent]}]}
  - {name: two plugins of one name, config: {routes: [{name: r, paths: [/], plugins: [{name: cors}, {name: cors}]}]}}
  - {name: one target twice, config: {upstreams: [{name: u, targets: [{target: "192.0.2.1:80"}, {target: "192.0.2.1:80"}]}]}}
  - name: one key twice
    config: {consumers: [{username: a, keyauth_credentials: [{key: k}]}, {username: b, keyauth_credentials: [{key: k}]}]}
  - {name: one custom_id twice, config: {consumers: [{username: a, custom_id: x}, {username: b, custom_id: x}]}}
  - {name: a field error hides a duplicate, config: {upstreams: [{name: u}, {name: u}], services: [{name: s}]}}
  - {name: a consumer without a name, config: {consumers: [{tags: [t]}]}}
  - {name: an RS256 secret without a key, config: {consumers: [{username: al, jwt_secrets: [{key: k, algorithm: RS256}]}]}}
  - {name: a key of another pair, config: {certificates: [{id: *id, cert: {{cert "a"}}, key: {{key "b"}}, tags: [t]}]}}
  - {name: a leaf as a CA, config: {ca_certificates: [{id: *id, cert: {{cert "a"}}}]}}
  - {name: an expired CA, config: {ca_certificates: [{id: *id, cert: {{expiredCA "a"}}}]}}
  - {name: SNIs as strings, config: {certificates: [{<<: *pair, snis: [a.test]}]}}
  - {name: one SNI twice, config: {certificates: [*pair], snis: [{name: a.test, certificate: *id}, {name: a.test, certificate: *id}]}}
  - {name: an SNI for an absent certificate, config: {snis: [{name: a.test, certificate: *id}]}}
  - {name: nested SNIs beside basic-auth, config: {certificates: [{<<: *pair, snis: [{name: a.test}]}], consumers: *password}}
  - name: nested SNIs beside top-level basic-auth
    config:
      certificates: [{<<: *pair, snis: [{name: a.test}]}]
      consumers: [{username: al}]
      basicauth_credentials: [{consumer: al, username: al, password: pw}]
  - name: nested SNIs beside a foreign key as an object
    config: {certificates: [{<<: *pair, snis: [{name: a.test}]}], services: [{name: s, url: "https://h", client_certificate: {id: *id}}]}
  - name: a route for an absent service, beside basic-auth
    config: {routes: [{name: r, paths: [/], service: gone}], consumers: *password}
  - {name: a list for a record, config: {plugins: [{name: zipkin, config: {queue: [1]}}]}}
  - {name: a list for a record that has a required field, config: {plugins: [{name: zipkin, config: {propagation: [1]}}]}}
