# A Gateway with a certificate, and a route that rewrites a prefix. It needs the
# Gateway API's CRDs. `make run` generates the Secret; in a cluster:
#
#   kubectl create secret tls gateway-tls --cert=tls.crt --key=tls.key
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata:
  name: kong
spec:
  controllerName: konghq.com/kic-gateway-controller
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: edge
spec:
  gatewayClassName: kong
  listeners:
    # A port of the Service that --publish-service names.
    - name: https
      protocol: HTTPS
      port: 443
      hostname: gateway.example.com
      tls:
        certificateRefs:
          - name: gateway-tls
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: echo
spec:
  parentRefs:
    - name: edge
  rules:
    - matches:
        - path:
            type: PathPrefix
            value: /old
      filters:
        - type: URLRewrite
          urlRewrite:
            path:
              type: ReplacePrefixMatch
              replacePrefixMatch: /new
      backendRefs:
        - name: echo
          port: 80
