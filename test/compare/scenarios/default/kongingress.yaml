# Every field of the upstream block of KongIngress.
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata: {name: headers}
upstream: {algorithm: consistent-hashing, slots: 200, host_header: inner.example.com, hash_on: header, hash_on_header: x-a, hash_fallback: header, hash_fallback_header: x-b}
{{ use "routed" "headers" `konghq.com/override: headers` }}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata: {name: cookie}
upstream: {algorithm: consistent-hashing, hash_on: cookie, hash_on_cookie: lane, hash_on_cookie_path: /app}
{{ use "routed" "cookie" `konghq.com/override: cookie` }}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata: {name: query}
upstream: {algorithm: consistent-hashing, hash_on: query_arg, hash_on_query_arg: a, hash_fallback: uri_capture, hash_fallback_uri_capture: b}
{{ use "routed" "query" `konghq.com/override: query` }}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata: {name: capture}
upstream: {algorithm: consistent-hashing, hash_on: uri_capture, hash_on_uri_capture: a, hash_fallback: query_arg, hash_fallback_query_arg: b}
{{ use "routed" "capture" `konghq.com/override: capture` }}
---
apiVersion: configuration.konghq.com/v1
kind: KongIngress
metadata: {name: checks}
upstream:
  healthchecks:
    threshold: 12.5
    active:
      type: https
      concurrency: 2
      timeout: 3
      http_path: /healthz
      https_sni: health.example.com
      https_verify_certificate: false
      headers: {x-probe: [a]}
      healthy: {http_statuses: [200], interval: 5, successes: 2}
      unhealthy: {http_statuses: [500], interval: 6, http_failures: 3, tcp_failures: 4, timeouts: 5}
    passive:
      type: http
      healthy: {http_statuses: [200], successes: 1}
      unhealthy: {http_statuses: [503], http_failures: 6, tcp_failures: 7, timeouts: 8}
{{ use "routed" "checks" `konghq.com/override: checks` }}
---
apiVersion: configuration.konghq.com/v1beta1
kind: KongUpstreamPolicy
metadata: {name: policy}
spec: {algorithm: least-connections}
{{ use "routed" "both" `konghq.com/override: headers, konghq.com/upstream-policy: policy` }}
{{ use "routed" "header-twice" `konghq.com/override: headers, konghq.com/host-header: annotated.example.com` }}
{{ use "routed" "absent" `konghq.com/override: absent` }}
