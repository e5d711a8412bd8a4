# The entity API of a Kong with PostgreSQL. Each case builds on what the earlier ones left.
# {{$service := "00000000-0000-4000-8000-000000000001"}}
# {{$service2 := "00000000-0000-4000-8000-000000000002"}}
# {{$route := "00000000-0000-4000-8000-000000000003"}}
# {{$route2 := "00000000-0000-4000-8000-000000000004"}}
# {{$upstream := "00000000-0000-4000-8000-000000000005"}}
# {{$upstream2 := "00000000-0000-4000-8000-000000000006"}}
# {{$target := "00000000-0000-4000-8000-000000000007"}}
# {{$target2 := "00000000-0000-4000-8000-000000000008"}}
# {{$target3 := "00000000-0000-4000-8000-000000000009"}}
# {{$cert := "00000000-0000-4000-8000-000000000010"}}
# {{$cert2 := "00000000-0000-4000-8000-000000000011"}}
# {{$sni := "00000000-0000-4000-8000-000000000012"}}
# {{$ca := "00000000-0000-4000-8000-000000000013"}}
# {{$ca2 := "00000000-0000-4000-8000-000000000014"}}
# {{$alice := "00000000-0000-4000-8000-000000000015"}}
# {{$bob := "00000000-0000-4000-8000-000000000016"}}
# {{$plugin := "00000000-0000-4000-8000-000000000017"}}
# {{$plugin2 := "00000000-0000-4000-8000-000000000018"}}
# {{$plugin3 := "00000000-0000-4000-8000-000000000019"}}
# {{$vault := "00000000-0000-4000-8000-000000000020"}}
# {{$credential := "00000000-0000-4000-8000-000000000021"}}
# {{$credential2 := "00000000-0000-4000-8000-000000000022"}}
# {{$absent := "00000000-0000-4000-8000-000000000023"}}
database: true
backends:
  app: {address: "192.0.2.1:8080"}
cases:
  - name: the node
    steps:
      - {send: GET /status, only: [database, configuration_hash]}
      - {send: POST /config, body: {_format_version: "3.0"}}
      - GET /services
  - name: create, read, replace and patch
    steps:
      - {send: POST /services, body: {id: {{$service}}, name: app, host: app, retries: 1, tags: [a, b]}}
      - {send: GET /services/app, only: [id]}
      - {send: PATCH /services/{{$service}}, body: {port: 81, path: /v1}}
      - {send: PATCH /services/{{$service}}, body: {path: null, retries: null}}
      - {send: PUT /services/{{$service}}, body: {name: app, host: app, read_timeout: null, tags: [b, a]}}
      - {send: PUT /services/{{$service2}}, body: {id: {{$absent}}, name: other, host: other, tags: [a]}, only: [id]}
      - {send: POST /routes, body: {id: {{$route}}, name: app, paths: [/], hosts: [], headers: {}, tags: [], service: {id: {{$service}}}}}
      - GET /routes/app
      - {send: POST /routes, body: {id: {{$route2}}, protocols: [grpc], hosts: [grpc.test]}}
      - GET /services/{{$absent}}
      - GET /services/absent
      - {send: PATCH /services/{{$absent}}, body: {port: 81}}
      - DELETE /services/{{$absent}}
  - name: lists
    steps:
      - {send: "GET /services?size=1", only: [name]}
      - {send: "GET /services?size=2", only: [name]}
      - {send: "GET /services?size=1&tags=a", only: [name]}
      - {send: "GET /services?tags=a,b", only: [name]}
      - {send: "GET /services?tags=b/c", only: [name]}
      - GET /services?tags=c
      - GET /services?size=1001
  - name: refused writes
    steps:
      - {send: POST /services, body: {port: 70000, colour: red}}
      - {send: POST /services, body: {id: {{$service}}, name: new, host: app}}
      - {send: POST /services, body: {id: {{$service}}, name: app, host: app}}
      - {send: POST /services, body: {id: {{$absent}}, name: app, host: app}}
      - {send: PUT /services/{{$absent}}, body: {name: app, host: app}}
      - {send: PATCH /services/{{$service2}}, body: {name: app}}
      - {send: PATCH /services/{{$service2}}, body: {port: 70000}}
      - {send: POST /routes, body: {paths: [/], service: {id: {{$absent}}}}}
      - {send: POST /routes, body: {name: app, paths: [/], service: {id: {{$absent}}}}}
      - {send: PATCH /routes/{{$route}}, body: {service: {id: {{$absent}}}}}
      - DELETE /services/{{$service}}
  - name: upstreams and targets
    steps:
      - {send: POST /upstreams, body: {id: {{$upstream}}, name: app}}
      - {send: POST /upstreams, body: {id: {{$upstream2}}, name: app}}
      - {send: POST /upstreams, body: {id: {{$upstream2}}, name: other}, only: [id]}
      - {send: POST /upstreams/{{$upstream}}/targets, body: {id: {{$target}}, target: "192.0.2.1:8080", tags: [a]}}
      - {send: POST /upstreams/{{$upstream}}/targets, body: {id: {{$target2}}, target: "192.0.2.1:8080"}}
      - {send: POST /upstreams/{{$upstream2}}/targets, body: {id: {{$target}}, target: "192.0.2.1:8080"}}
      - {send: POST /upstreams/{{$upstream2}}/targets, body: {id: {{$target2}}, target: "[2001:DB8::1]:80", upstream: {id: {{$upstream2}}}}}
      - {send: POST /upstreams/{{$upstream2}}/targets, body: {target: "[2001:db8:0::1]:80"}}
      - {send: POST /upstreams/{{$upstream2}}/targets, body: {id: {{$target3}}, target: Name.test, weight: 0}}
      - {send: POST /upstreams/{{$upstream2}}/targets, body: {target: not a host}}
      - {send: POST /upstreams/{{$absent}}/targets, body: {target: "192.0.2.1:80"}}
      - {send: "GET /upstreams/{{$upstream2}}/targets/all?size=1", only: [target]}
      - {send: "GET /upstreams/{{$upstream2}}/targets/all?tags=a", only: [target]}
      - GET /upstreams/{{$absent}}/targets/all
      - {send: PATCH /upstreams/{{$upstream2}}/targets/{{$target2}}, body: {weight: 7, tags: [b]}}
      - GET /upstreams/{{$upstream2}}/targets/{{$target2}}
      - GET /upstreams/{{$upstream2}}/targets/{{$target}}
      - DELETE /upstreams/{{$upstream2}}/targets/{{$target3}}
      - DELETE /upstreams/{{$upstream2}}/targets/{{$target3}}
      - DELETE /upstreams/{{$upstream2}}
      - DELETE /upstreams/{{$upstream2}}/targets/{{$target2}}
      - {send: POST /upstreams/{{$upstream}}/targets, body: {id: {{$target2}}, target: "192.0.2.2", weight: 0}, only: [target]}
  - name: certificates and SNIs
    steps:
      - {send: POST /certificates, body: {id: {{$cert}}, cert: {{cert "a"}}, key: {{key "a"}}}}
      - {send: POST /snis, body: {id: {{$sni}}, name: a.test, certificate: {id: {{$cert}}}, tags: [a]}}
      - {send: POST /snis, body: {name: a.test, certificate: {id: {{$cert}}}}}
      - {send: POST /snis, body: {name: b.test}}
      - {send: GET /certificates, only: [id, snis]}
      - GET /certificates/{{$cert}}
      - GET /certificates/{{$absent}}
      - {send: PATCH /certificates/{{$cert}}, body: {cert: {{cert "b"}}, key: {{key "b"}}}}
      - {send: PATCH /certificates/{{$cert}}, body: {cert: {{cert "a"}}}}
      - {send: PUT /certificates/{{$cert}}, body: {cert: {{cert "a"}}, key: {{key "a"}}, snis: [a.test]}}
      - GET /certificates/{{$cert}}/snis
      - {send: POST /certificates, body: {id: {{$cert2}}, cert: {{cert "b"}}, key: {{key "b"}}, snis: [a.test]}}
      - {send: POST /certificates, body: {id: {{$cert2}}, cert: {{cert "b"}}, key: {{key "b"}}, snis: [b.test]}}
      - GET /snis/b.test
      - {send: PUT /certificates/{{$cert}}, body: {cert: {{cert "a"}}, key: {{key "a"}}}}
      - GET /certificates/{{$cert}}/snis
      - {send: PATCH /services/{{$service2}}, body: {protocol: https, client_certificate: {id: {{$cert2}}}}, only: [client_certificate]}
      - DELETE /certificates/{{$cert2}}
      - GET /snis/b.test
      - {send: PUT /snis/{{$sni}}, body: {name: a.test, certificate: {id: {{$cert}}}}}
      - {send: PATCH /upstreams/{{$upstream}}, body: {client_certificate: {id: {{$cert}}}}, only: [client_certificate]}
      - DELETE /certificates/{{$cert}}
      - {send: GET /upstreams/{{$upstream}}, only: [client_certificate]}
      - DELETE /certificates/{{$absent}}
  - name: CA certificates
    steps:
      - {send: POST /ca_certificates, body: {id: {{$ca}}, cert: {{ca "a"}}}}
      - {send: POST /ca_certificates, body: {id: {{$ca2}}, cert: {{ca "a"}}}}
      - {send: PUT /ca_certificates/{{$ca}}, body: {cert: {{ca "b"}}}}
      - {send: PATCH /services/{{$service2}}, body: {ca_certificates: [{{$ca}}, {{$absent}}]}, only: [ca_certificates]}
      - DELETE /ca_certificates/{{$ca}}
      - DELETE /services/{{$service2}}
      - DELETE /ca_certificates/{{$ca}}
      - DELETE /ca_certificates/{{$ca}}
  - name: consumers and credentials
    steps:
      - {send: POST /consumers, body: {id: {{$alice}}, username: alice, custom_id: one}}
      - {send: POST /consumers, body: {id: {{$bob}}, username: alice}}
      - {send: POST /consumers, body: {id: {{$bob}}, custom_id: one}}
      - {send: POST /consumers, body: {id: {{$bob}}, username: bob}}
      - {send: POST /key-auths, body: {id: {{$credential}}, key: open, consumer: {id: {{$alice}}}}}
      - {send: POST /key-auths, body: {key: open, consumer: {id: {{$bob}}}}}
      - {send: POST /key-auths, body: {key: other, consumer: {id: {{$absent}}}}}
      - {send: POST /key-auths, body: {id: {{$credential2}}, key: brief, ttl: 1000, consumer: {id: {{$bob}}}}, random: [ttl]}
      - GET /key-auths/open
      - {send: POST /basic-auths, body: {id: {{$credential}}, username: alice, password: first, consumer: {id: {{$alice}}}}}
      - {send: POST /basic-auths, body: {username: alice, password: first, consumer: {id: {{$bob}}}}}
      - {send: PATCH /basic-auths/{{$credential}}, body: {tags: [a]}}
      - {send: PATCH /basic-auths/{{$credential}}, body: {password: second}}
      - {send: PATCH /basic-auths/{{$credential}}, body: {consumer: {id: {{$bob}}}}}
      - {send: PATCH /basic-auths/{{$credential}}, body: {password: second, consumer: {id: {{$bob}}}}}
      - {send: PUT /basic-auths/{{$credential}}, body: {username: alice, password: first, consumer: {id: {{$alice}}}}}
      - {send: POST /hmac-auths, body: {id: {{$credential}}, username: alice, consumer: {id: {{$alice}}}}, random: [secret]}
      - {send: POST /jwts, body: {id: {{$credential}}, key: issuer, secret: given, consumer: {id: {{$alice}}}}}
      - {send: PUT /jwts/{{$credential}}, body: {key: issuer, consumer: {id: {{$alice}}}}, random: [secret]}
      - {send: POST /oauth2, body: {id: {{$credential}}, name: app, client_id: app, client_secret: given, consumer: {id: {{$alice}}}}}
      - {send: POST /oauth2, body: {name: app, client_id: app, consumer: {id: {{$bob}}}}}
      - send: POST /oauth2
        body: {id: {{$credential2}}, name: app, client_id: hashed, client_secret: given, hash_secret: true, consumer: {id: {{$bob}}}}
        random: [client_secret]
      - {send: PATCH /oauth2/{{$credential}}, body: {client_secret: new}}
      - {send: PATCH /oauth2/{{$credential}}, body: {client_secret: new, hash_secret: false}, only: [client_secret]}
      - {send: POST /acls, body: {id: {{$credential}}, group: staff, consumer: {id: {{$alice}}}}}
      - {send: POST /acls, body: {group: staff, consumer: {id: {{$alice}}}}}
      - {send: GET /consumers/{{$alice}}/key-auth, only: [key]}
      - {send: GET /consumers/{{$alice}}/basic-auth, only: [password]}
      - {send: GET /consumers/{{$alice}}/hmac-auth, only: [username]}
      - {send: GET /consumers/{{$alice}}/jwt, only: [key]}
      - {send: GET /consumers/{{$alice}}/oauth2, only: [client_id]}
      - {send: GET /consumers/{{$alice}}/acls, only: [group]}
      - GET /consumers/{{$absent}}/acls
      - DELETE /key-auths/{{$absent}}
      - DELETE /acls/{{$absent}}
  - name: vaults
    steps:
      - {send: POST /vaults, body: {id: {{$vault}}, name: env, prefix: mine}}
      - {send: POST /vaults, body: {name: env, prefix: mine}}
      - {send: PUT /vaults/{{$vault}}, body: {name: env, prefix: mine, config: {prefix: MY_}}}
      - {send: GET /vaults/mine, only: [id]}
      - DELETE /vaults/{{$vault}}
  - name: plugins
    steps:
      - {send: POST /plugins, body: {id: {{$plugin}}, name: key-auth, instance_name: guard, route: {id: {{$route}}}, config: {realm: a}}}
      - {send: POST /plugins, body: {name: key-auth, route: {id: {{$route}}}}}
      - {send: POST /plugins, body: {name: cors, instance_name: guard}}
      - {send: POST /plugins, body: {name: cors, route: {id: {{$absent}}}}}
      - {send: POST /plugins, body: {name: absent}}
      - {send: POST /plugins, body: {name: key-auth, consumer: {id: {{$alice}}}}}
      - {send: POST /plugins, body: {name: cors, config: {max_age: long}}}
      - {send: POST /plugins, body: {name: cors, protocols: [grpc], route: {id: {{$route}}}}}
      - {send: POST /plugins, body: {name: cors, protocols: [grpc], service: {id: {{$service}}}}}
      - {send: PATCH /plugins/{{$plugin}}, body: {protocols: [grpc]}}
      - {send: PATCH /plugins/{{$plugin}}, body: {enabled: false}}
      - {send: PATCH /plugins/{{$plugin}}, body: {config: {hide_credentials: true}}, only: [config]}
      - {send: PUT /plugins/{{$plugin}}, body: {name: key-auth, route: {id: {{$route}}}}}
      - {send: PATCH /routes/{{$route2}}, body: {protocols: [tcp], hosts: null, destinations: [{port: 9000}]}, only: [destinations]}
      - {send: POST /plugins, body: {id: {{$plugin2}}, name: cors, route: {id: {{$route2}}}}}
      - {send: PUT /plugins/{{$plugin2}}, body: {name: cors, service: {id: {{$service}}}}}
      - {send: POST /plugins, body: {id: {{$plugin3}}, name: rate-limiting, consumer: {id: {{$bob}}}, config: {hour: 9, policy: local}}}
      - {send: "GET /routes/{{$route}}/plugins?tags=absent", only: [name]}
      - {send: PATCH /plugins/{{$absent}}, body: {enabled: false}}
      - {send: PATCH /plugins/{{$absent}}, body: {name: cors, enabled: false}}
      - DELETE /plugins/{{$absent}}
      - {send: GET /routes/{{$route}}/plugins, only: [name]}
      - {send: GET /services/{{$service}}/plugins, only: [name]}
      - {send: GET /consumers/{{$bob}}/plugins, only: [name]}
      - DELETE /plugins/{{$plugin2}}
  - name: traffic follows the tables
    steps:
      # Once the 418 shows, Kong has caught up with all the writes above.
      - {send: POST /plugins, body: {id: {{$plugin2}}, name: request-termination, config: {status_code: 418, message: here}}, only: [id]}
      - {request: {url: "http://app.test/", headers: {apikey: open}}, until: 418}
      - DELETE /plugins/{{$plugin2}}
      - {request: "http://app.test/", until: 401}
      - {request: {url: "http://app.test/", headers: {apikey: open}}, until: 200}
      - {send: POST /plugins, body: {id: {{$plugin2}}, name: basic-auth, service: {id: {{$service}}}}, only: [id]}
      - {request: {url: "http://app.test/", headers: {apikey: open, Authorization: Basic YWxpY2U6d3Jvbmc=}}, until: 401}
      - {request: {url: "http://app.test/", headers: {apikey: open, Authorization: Basic YWxpY2U6Zmlyc3Q=}}, until: 200}
      - DELETE /upstreams/{{$upstream}}/targets/{{$target}}
      - {request: {url: "http://app.test/", headers: {apikey: open, Authorization: Basic YWxpY2U6Zmlyc3Q=}}, until: 503}
      - {send: PATCH /routes/{{$route}}, body: {service: null}, only: [service]}
      - {request: {url: "http://app.test/", headers: {apikey: open}}, until: 503}
      - {request: "http://app.test/", until: 401}
  - name: cascades
    steps:
      - DELETE /services/{{$service}}
      - DELETE /routes/{{$route}}
      - {request: "http://app.test/", until: 404}
      - DELETE /consumers/{{$alice}}
      - DELETE /consumers/{{$bob}}
      - GET /plugins
      - GET /key-auths
      - GET /basic-auths
      - GET /hmac-auths
      - GET /jwts
      - GET /oauth2
      - GET /acls
