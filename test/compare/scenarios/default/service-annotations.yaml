# Every annotation of a Service, but those about TLS, plugins and policies.
{{ use "routed" "https" `konghq.com/protocol: https` }}
{{ use "routed" "grpc" `konghq.com/protocol: grpc` }}
{{ use "routed" "grpcs" `konghq.com/protocol: grpcs, konghq.com/path: /dropped` }}
{{ use "routed" "path" `konghq.com/path: /base` }}
{{ use "routed" "timeouts" `konghq.com/connect-timeout: "1000", konghq.com/read-timeout: "2000", konghq.com/write-timeout: "3000", konghq.com/retries: "0"` }}
{{ use "routed" "host-header" `konghq.com/host-header: internal.example.com` }}
{{ use "routed" "by-name" `ingress.kubernetes.io/service-upstream: "true"` }}
{{ use "routed" "tags" `konghq.com/tags: "team-a,prod"` }}
