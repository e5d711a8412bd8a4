# Every field of KongUpstreamPolicy.
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: least}
spec: {algorithm: least-connections, slots: 100}
{{ use "routed" "least" `konghq.com/upstream-policy: least` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: latency}
spec: {algorithm: latency}
{{ use "routed" "latency" `konghq.com/upstream-policy: latency` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: header}
spec: {algorithm: consistent-hashing, hashOn: {header: x-user}, hashOnFallback: {input: ip}}
{{ use "routed" "header" `konghq.com/upstream-policy: header` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: cookie}
spec: {algorithm: consistent-hashing, hashOn: {cookie: lane, cookiePath: /app}}
{{ use "routed" "cookie" `konghq.com/upstream-policy: cookie` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: query}
spec: {algorithm: consistent-hashing, hashOn: {queryArg: user}, hashOnFallback: {uriCapture: id}}
{{ use "routed" "query" `konghq.com/upstream-policy: query` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: capture}
spec: {algorithm: consistent-hashing, hashOn: {uriCapture: id}, hashOnFallback: {queryArg: user}}
{{ use "routed" "capture" `konghq.com/upstream-policy: capture` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: consumer}
spec: {algorithm: consistent-hashing, hashOn: {input: consumer}, hashOnFallback: {header: x-user}}
{{ use "routed" "consumer" `konghq.com/upstream-policy: consumer` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: fallback-cookie}
spec: {algorithm: consistent-hashing, hashOn: {input: path}, hashOnFallback: {cookie: lane, cookiePath: /app}}
{{ use "routed" "fallback-cookie" `konghq.com/upstream-policy: fallback-cookie` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: sticky}
spec: {algorithm: sticky-sessions, slots: 50, hashOn: {input: none}, stickySessions: {cookie: lane, cookiePath: /app}}
{{ use "routed" "sticky" `konghq.com/upstream-policy: sticky` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: checks}
spec:
  healthchecks:
    threshold: 25
    active:
      type: https
      concurrency: 2
      timeout: 3
      httpPath: /healthz
      httpsSni: health.example.com
      httpsVerifyCertificate: false
      headers: {x-probe: [a, b]}
      healthy: {httpStatuses: [200, 204], interval: 5, successes: 2}
      unhealthy: {httpStatuses: [500], interval: 6, httpFailures: 3, tcpFailures: 4, timeouts: 5}
    passive:
      type: http
      healthy: {httpStatuses: [200], successes: 1}
      unhealthy: {httpStatuses: [502, 503], httpFailures: 6, tcpFailures: 7, timeouts: 8}
{{ use "routed" "checks" `konghq.com/upstream-policy: checks` }}
{{ use "routed" "absent" `konghq.com/upstream-policy: absent` }}
