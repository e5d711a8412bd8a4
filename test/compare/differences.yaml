# The differences that `make compare` accepts, by entity and field. docs/migration.md
# has the reason for each, under the same title.
- title: Closed routes
  entities:
    plugin request-termination of route backend-tls.no-ca.no-ca.no-ca.example.com.80: [only in Refgate]
    plugin request-termination of route backend-tls.no-client.no-client.no-client.example.com.80: [only in Refgate]
    plugin request-termination of route backend-tls.plain.plain.plain.example.com.80: [only in Refgate]
    plugin request-termination of route bad-values.methods.web.methods.example.com.80: [only in Refgate]
    plugin request-termination of route bad-values.protocol.protocol.protocol.example.com.80: [only in Refgate]
    plugin request-termination of route plugins-broken.absent.web.absent.example.com.80: [only in Refgate]
    plugin request-termination of route plugins-broken.no-secret.web.no-secret.example.com.80: [only in Refgate]
    plugin request-termination of route plugins-broken.not-granted.web.not-granted.example.com.80: [only in Refgate]
    route backend-tls.no-ca.no-ca.no-ca.example.com.80: [service]
    route backend-tls.no-client.no-client.no-client.example.com.80: [service]
    route backend-tls.plain.plain.plain.example.com.80: [service]
    route bad-values.methods.web.methods.example.com.80: [service]
    route bad-values.protocol.protocol.protocol.example.com.80: [service]
    route plugins-broken.absent.web.absent.example.com.80: [service]
    route plugins-broken.no-secret.web.no-secret.example.com.80: [service]
    route plugins-broken.not-granted.web.not-granted.example.com.80: [service]
    service backend-tls.no-ca.80: [only in KIC]
    service backend-tls.no-client.80: [only in KIC]
    service backend-tls.plain.80: [only in KIC]
    service bad-values.protocol.80: [only in KIC]
    target no-ca.backend-tls.80.svc/192.0.2.1:8080: [only in KIC]
    target no-ca.backend-tls.80.svc/192.0.2.2:8080: [only in KIC]
    target no-client.backend-tls.80.svc/192.0.2.1:8080: [only in KIC]
    target no-client.backend-tls.80.svc/192.0.2.2:8080: [only in KIC]
    target plain.backend-tls.80.svc/192.0.2.1:8080: [only in KIC]
    target plain.backend-tls.80.svc/192.0.2.2:8080: [only in KIC]
    target protocol.bad-values.80.svc/192.0.2.1:8080: [only in KIC]
    target protocol.bad-values.80.svc/192.0.2.2:8080: [only in KIC]
    upstream no-ca.backend-tls.80.svc: [only in KIC]
    upstream no-client.backend-tls.80.svc: [only in KIC]
    upstream plain.backend-tls.80.svc: [only in KIC]
    upstream protocol.bad-values.80.svc: [only in KIC]
- title: Closed routes
  flavors: [expressions]
  entities:
    route bad-values.methods.web.methods.example.com.80: [expression, priority]
- title: A bad rewrite
  entities:
    plugin request-termination of route bad-values.rewrite.rewritten.rewrite.example.com.80: [only in Refgate]
    route bad-values.beside-rewrite.rewritten.beside-rewrite.example.com.80: [only in Refgate]
    route bad-values.rewrite.rewritten.rewrite.example.com.80: [only in Refgate]
    service bad-values.rewritten.80: [only in Refgate]
    target rewritten.bad-values.80.svc/192.0.2.1:8080: [only in Refgate]
    target rewritten.bad-values.80.svc/192.0.2.2:8080: [only in Refgate]
    upstream rewritten.bad-values.80.svc: [only in Refgate]
- title: Contested keys and hosts
  entities:
    consumer dave: [only in Refgate]
    consumer erin: [only in Refgate]
    keyauth_credential dave/copied: [only in Refgate]
    sni rescued.example.com: [only in Refgate]
- title: Trimmed keys
  entities:
    keyauth_credential carol/echoed: [only in Refgate]
    keyauth_credential carol/echoed%0A: [only in KIC]
- title: Consumers without a username
  entities:
    acl b-1/staff: [id]
    consumer b-1: [id]
- title: Paths are text
  flavors: [traditional, traditional_compatible]
  entities:
    route paths.punctuation.web.punctuation.example.com.80: [paths]
- title: Generated plugins
  entities:
    plugin request-transformer of route paths.rewrite.web.rewrite.example.com.80: [id, tags]
    plugin request-transformer of route route-annotations.rewrite-all.web.rewrite-all.example.com.80: [id, tags]
- title: Generated plugins
  flavors: [traditional, traditional_compatible]
  entities:
    plugin redirect of route httproute.http-filters.redirect.0.0: [id]
    plugin request-transformer of route httproute.http-filters.full-path.0.0: [id]
    plugin request-transformer of route httproute.http-filters.host.0.0: [id]
    plugin request-transformer of route httproute.http-filters.prefix.0.0: [id]
    plugin request-transformer of route httproute.http-filters.request.0.0: [id]
    plugin response-transformer of route httproute.http-filters.response.0.0: [id]
- title: Generated plugins
  flavors: [expressions]
  entities:
    plugin redirect of route httproute.http-filters.redirect.redirect.routes.example.0.0: [id]
    plugin request-transformer of route httproute.http-filters.full-path.full-path.routes.example.0.0: [id]
    plugin request-transformer of route httproute.http-filters.host.host.routes.example.0.0: [id]
    plugin request-transformer of route httproute.http-filters.prefix.prefix.routes.example.0.0: [id]
    plugin request-transformer of route httproute.http-filters.request.request.routes.example.0.0: [id]
    plugin response-transformer of route httproute.http-filters.response.response.routes.example.0.0: [id]
- title: A backend of both a TCPIngress and an Ingress
  entities:
    route streams.beside-http.0: [service]
    route streams.beside-tcp.shared.beside-tcp.example.com.80: [only in Refgate]
    service streams.shared.80: [path, protocol]
    service streams.shared.80.tcp: [only in Refgate]
    target shared.streams.80.tcp.svc/192.0.2.1:8080: [only in Refgate]
    target shared.streams.80.tcp.svc/192.0.2.2:8080: [only in Refgate]
    upstream shared.streams.80.tcp.svc: [only in Refgate]
- title: Stream priorities
  flavors: [expressions]
  entities:
    route streams.db.1: [priority]
    route streams.passthrough.0: [priority]
    route tlsroute.stream-routes.through.0.0: [priority]
- title: Stream ports
  flavors: [traditional, traditional_compatible]
  entities:
    route tcproute.stream-routes.mapped.0.0: [destinations]
    route tlsroute.stream-routes.through.0.0: [destinations]
- title: Stream ports
  flavors: [expressions]
  entities:
    route tcproute.stream-routes.mapped.0.0: [expression]
    route tlsroute.stream-routes.through.0.0: [expression]
- title: Version tags
  entities:
    route tcproute.stream-routes.mapped.0.0: [tags]
    route tcproute.stream-routes.tcp.0.0: [tags]
    route tlsroute.stream-routes.through.0.0: [tags]
    route udproute.stream-routes.udp.0.0: [tags]
    service tcproute.stream-routes.tcp.0: [tags]
    upstream tcproute.stream-routes.tcp.0: [tags]
- title: More of the Gateway API
  entities:
    route tlsroute.stream-routes.terminated.0.0: [only in Refgate]
    service httproute.http-filters.cors.0: [only in Refgate]
    service tlsroute.stream-routes.terminated.0: [only in Refgate]
    target httproute.http-filters.cors.0/192.0.2.1:8080: [only in Refgate]
    target httproute.http-filters.cors.0/192.0.2.2:8080: [only in Refgate]
    target tlsroute.stream-routes.terminated.0/192.0.2.1:8080: [only in Refgate]
    target tlsroute.stream-routes.terminated.0/192.0.2.2:8080: [only in Refgate]
    upstream httproute.http-filters.cors.0: [only in Refgate]
    upstream tlsroute.stream-routes.terminated.0: [only in Refgate]
- title: More of the Gateway API
  flavors: [traditional, traditional_compatible]
  entities:
    plugin cors of route httproute.http-filters.cors.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.cors.0.0: [only in Refgate]
    route httproute.http-filters.cors.0.0: [only in Refgate]
- title: More of the Gateway API
  flavors: [expressions]
  entities:
    plugin cors of route httproute.http-filters.cors.cors.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.cors.cors.routes.example.0.0: [only in Refgate]
    route httproute.http-filters.cors.cors.routes.example.0.0: [only in Refgate]
- title: Rules that answer 500
  entities:
    plugin request-termination of service httproute.http-backends.absent.0: [only in KIC]
    plugin request-termination of service httproute.http-backends.not-granted.0: [only in KIC]
    service httproute.http-backends.absent.0: [only in KIC]
    service httproute.http-backends.none.0: [only in KIC]
    service httproute.http-backends.not-granted.0: [only in KIC]
    upstream httproute.http-backends.absent.0: [only in KIC]
    upstream httproute.http-backends.none.0: [only in KIC]
    upstream httproute.http-backends.not-granted.0: [only in KIC]
- title: Rules that answer 500
  flavors: [traditional, traditional_compatible]
  entities:
    plugin request-termination of route httproute.http-backends.absent.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-backends.none.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-backends.not-granted.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-filters.mirror.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.absent.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.none.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.not-granted.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.mirror.0.0: [only in Refgate]
    route httproute.http-backends.absent.0.0: [service]
    route httproute.http-backends.none.0.0: [service]
    route httproute.http-backends.not-granted.0.0: [service]
    route httproute.http-filters.mirror.0.0: [only in Refgate]
- title: Rules that answer 500
  flavors: [expressions]
  entities:
    plugin request-termination of route httproute.http-backends.absent.absent.routes.example.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-backends.none.none.routes.example.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-backends.not-granted.not-granted.routes.example.0.0: [only in Refgate]
    plugin request-termination of route httproute.http-filters.mirror.mirror.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.absent.absent.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.none.none.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-backends.not-granted.not-granted.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.mirror.mirror.routes.example.0.0: [only in Refgate]
    route httproute.http-backends.absent.absent.routes.example.0.0: [service]
    route httproute.http-backends.none.none.routes.example.0.0: [service]
    route httproute.http-backends.not-granted.not-granted.routes.example.0.0: [service]
    route httproute.http-filters.mirror.mirror.routes.example.0.0: [only in Refgate]
- title: Redirects
  entities:
    service httproute.http-filters.redirect-path.0: [only in KIC]
    service httproute.http-filters.redirect.0: [only in KIC]
    upstream httproute.http-filters.redirect-path.0: [only in KIC]
    upstream httproute.http-filters.redirect.0: [only in KIC]
- title: Redirects
  flavors: [traditional, traditional_compatible]
  entities:
    plugin redirect of route httproute.http-filters.redirect-path.0.0: [only in KIC]
    plugin redirect of route httproute.http-filters.redirect.0.0: [config.location]
    plugin request-termination of route httproute.http-filters.redirect-path.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.redirect-path.0.0: [only in Refgate]
    route httproute.http-filters.redirect-path.0.0: [service]
    route httproute.http-filters.redirect.0.0: [service]
- title: Redirects
  flavors: [expressions]
  entities:
    plugin redirect of route httproute.http-filters.redirect-path.redirect-path.routes.example.0.0: [only in KIC]
    plugin redirect of route httproute.http-filters.redirect.redirect.routes.example.0.0: [config.location]
    plugin request-termination of route httproute.http-filters.redirect-path.redirect-path.routes.example.0.0: [only in Refgate]
    plugin response-transformer of route httproute.http-filters.redirect-path.redirect-path.routes.example.0.0: [only in Refgate]
    route httproute.http-filters.redirect-path.redirect-path.routes.example.0.0: [service]
    route httproute.http-filters.redirect.redirect.routes.example.0.0: [service]
- title: Rewrites
  flavors: [traditional, traditional_compatible]
  entities:
    plugin request-transformer of route httproute.http-filters.host.0.0: [config.add.headers]
    route httproute.http-filters.prefix.0.0: [paths]
    route httproute.http-matches.paths.0.0: [paths]
- title: Rewrites
  flavors: [expressions]
  entities:
    plugin request-transformer of route httproute.http-filters.host.host.routes.example.0.0: [config.add.headers]
    route httproute.http-filters.prefix.prefix.routes.example.0.0: [expression]
- title: gRPC matches
  flavors: [traditional, traditional_compatible]
  entities:
    route grpcroute.grpc-routes.methods.0.0: [paths, protocols, regex_priority]
    route grpcroute.grpc-routes.methods.0.1: [paths, protocols]
    route grpcroute.grpc-routes.methods.1.0: [paths, protocols]
    route grpcroute.grpc-routes.plain.0.0: [paths, protocols]
- title: gRPC matches
  flavors: [expressions]
  entities:
    route grpcroute.grpc-routes.methods.methods.routes.example.0.0: [expression, priority]
    route grpcroute.grpc-routes.methods.methods.routes.example.0.1: [expression, priority]
    route grpcroute.grpc-routes.methods.methods.routes.example.1.0: [expression, priority]
    route grpcroute.grpc-routes.plain.grpc.example.0.0: [expression, priority]
- title: Listener schemes
  flavors: [expressions]
  entities:
    route httproute.combined.one.one.routes.example.0.0: [expression]
    route httproute.combined.split.split.routes.example.0.0: [expression]
    route httproute.combined.two.two.routes.example.0.0: [expression]
    route httproute.http-matches.hostless._.0.0: [expression]
    route httproute.http-matches.hosts._.hosts.example.0.0: [expression]
    route httproute.http-matches.hosts.a.hosts.example.0.0: [expression]
    route httproute.http-matches.inherited._.routes.example.0.0: [expression]
    route httproute.http-matches.secure.secure.routes.example.0.0: [expression]
- title: Backend weights
  entities:
    service httproute.http-backends.drained.0: [tags]
    target httproute.combined.svc.combined.api.80.3_combined.web.80.1/api.combined.svc.cluster.example:80: [weight]
    target httproute.http-backends.drained.0/192.0.2.11:8080: [only in KIC]
    target httproute.http-backends.drained.0/192.0.2.12:8080: [only in KIC]
    target httproute.http-backends.drained.0/192.0.2.13:8080: [only in KIC]
    target httproute.http-backends.unweighted.0/192.0.2.11:8080: [weight]
    target httproute.http-backends.unweighted.0/192.0.2.12:8080: [weight]
    target httproute.http-backends.unweighted.0/192.0.2.13:8080: [weight]
    target httproute.http-backends.unweighted.0/192.0.2.1:8080: [weight]
    target httproute.http-backends.unweighted.0/192.0.2.2:8080: [weight]
    upstream httproute.http-backends.drained.0: [tags]
- title: Timeouts
  entities:
    service httproute.http-backends.request-timeout.0: [connect_timeout, read_timeout, retries, write_timeout]
    service httproute.http-backends.timeout.0: [retries]
- title: The Host under a BackendTLSPolicy
  flavors: [traditional, traditional_compatible]
  entities:
    plugin request-transformer of route httproute.http-backends.policy.0.0: [only in Refgate]
    route httproute.http-backends.policy.0.0: [preserve_host]
- title: The Host under a BackendTLSPolicy
  flavors: [expressions]
  entities:
    plugin request-transformer of route httproute.http-backends.policy.policy.routes.example.0.0: [only in Refgate]
    route httproute.http-backends.policy.policy.routes.example.0.0: [preserve_host]
- title: Client certificate IDs
  entities:
    certificate backend-tls/client for backend-tls.mutual.80: [only in Refgate]
    service backend-tls.mutual.80: [client_certificate]
- title: SNI IDs
  entities:
    sni *.one.example.com: [id]
    sni *.routes.example: [id]
    sni db.example.com: [id]
    sni one.example.com: [id]
    sni terminated.example: [id]
    sni three.example.com: [id]
    sni two.example.com: [id]
# No scenario has enough endpoints for this one.
- title: Shared upstreams
  entities: {}
