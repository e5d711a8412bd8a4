# Every annotation of a route, on an Ingress.
{{ use "service" "web" }}
{{ use "ingress" "strip-path" `konghq.com/strip-path: "True"` }}
{{ use "ingress" "preserve-host" `konghq.com/preserve-host: "false"` }}
{{ use "ingress" "buffering" `konghq.com/request-buffering: "0", konghq.com/response-buffering: "FALSE"` }}
{{ use "ingress" "https" `konghq.com/protocols: https, konghq.com/https-redirect-status-code: "308"` }}
{{ use "ingress" "grpc" `konghq.com/protocols: "grpc, grpcs"` }}
{{ use "ingress" "force-ssl" `ingress.kubernetes.io/force-ssl-redirect: "true"` }}
{{ use "ingress" "force-ssl-code" `ingress.kubernetes.io/force-ssl-redirect: "true", konghq.com/https-redirect-status-code: "301"` }}
{{ use "ingress" "methods" `konghq.com/methods: "get, POST"` }}
{{ use "ingress" "snis" `konghq.com/snis: "a.example.com,b.example.com", konghq.com/protocols: https` }}
{{ use "ingress" "snis-alone" `konghq.com/snis: c.example.com` }}
{{ use "ingress" "aliases" `konghq.com/host-aliases: "alias.example.com,*.alias.example.org"` }}
{{ use "ingress" "headers" `konghq.com/headers.x-team: "red,blue", konghq.com/headers.X-Stage: beta` }}
{{ use "ingress" "header-regex" `konghq.com/headers.x-version: "~*^v[12]$"` }}
{{ use "ingress" "separator" `konghq.com/headers.accept: "a,b;c", konghq.com/headers-separator: ";"` }}
{{ use "ingress" "priority" `konghq.com/regex-priority: "7", konghq.com/path-handling: v1` }}
{{ use "ingress" "tags" `konghq.com/tags: "one, two"` }}
{{ use "ingress" "rewrite-all" `konghq.com/rewrite: /fixed` }}
