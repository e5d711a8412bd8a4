# Annotations whose values cannot be used. Those for which KIC sends a config that Kong refuses are left out.
{{ use "service" "web" }}
{{ use "ingress" "flags" `konghq.com/strip-path: maybe, konghq.com/regex-priority: high, konghq.com/https-redirect-status-code: "200"` }}
{{ use "ingress" "methods" `konghq.com/methods: "GET,P0ST"` }}
{{ use "routed" "numbers" `konghq.com/retries: many, konghq.com/read-timeout: 5s, konghq.com/path: relative` }}
{{ use "routed" "protocol" `konghq.com/protocol: gopher` }}
{{ use "service" "rewritten" }}
{{ use "ingress" "rewrite" `konghq.com/rewrite: /$x` "rewritten" }}
{{ use "ingress" "beside-rewrite" "" "rewritten" }}
