# How the chart ingress 0.24.0 starts the controller, as the release kong in the
# namespace kong, with config/helm/ingress-values.yaml. It sets no command.
args: []
env:
  CONTROLLER_ADMISSION_WEBHOOK_LISTEN: 0.0.0.0:8080
  CONTROLLER_ELECTION_ID: kong-ingress-controller-leader-kong
  CONTROLLER_INGRESS_CLASS: kong
  CONTROLLER_KONG_ADMIN_SVC: kong/kong-gateway-admin
  CONTROLLER_KONG_ADMIN_TLS_SKIP_VERIFY: 'true'
  CONTROLLER_PUBLISH_SERVICE: kong/kong-gateway-proxy
  CONTROLLER_UNRESOLVED_PLUGIN: skip
envFromFields:
  POD_NAME: metadata.name
  POD_NAMESPACE: metadata.namespace
kongEnv:
  KONG_ADMIN_LISTEN: 0.0.0.0:8444 http2 ssl, [::]:8444 http2 ssl
  KONG_DATABASE: 'off'
  KONG_ROUTER_FLAVOR: traditional
services:
  kong-gateway-admin:
  - name: kong-admin-tls
    port: 8444
    targetPort: 8444
  kong-gateway-proxy:
  - name: kong-proxy
    port: 80
    targetPort: 8000
  - name: kong-proxy-tls
    port: 443
    targetPort: 8443
