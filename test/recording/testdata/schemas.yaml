# The fields, defaults and priorities that the stand-in declares.
cases:
  - {name: plugins, priorities: true}
  - name: entities
    flavors: [traditional_compatible]
    schemas: [services, routes, upstreams, targets, certificates, ca_certificates, snis, consumers, plugins,
      acls, basicauth_credentials, hmacauth_credentials, keyauth_credentials, jwt_secrets, oauth2_credentials]
  - name: plugin configs
    schemas: [plugins/acl, plugins/basic-auth, plugins/correlation-id, plugins/cors, plugins/file-log, plugins/hmac-auth,
      plugins/http-log, plugins/ip-restriction, plugins/jwt, plugins/key-auth, plugins/oauth2, plugins/prometheus,
      plugins/proxy-cache, plugins/rate-limiting, plugins/redirect, plugins/request-termination,
      plugins/request-transformer, plugins/response-transformer, plugins/zipkin]
