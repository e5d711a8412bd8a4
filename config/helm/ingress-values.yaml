# Swaps Refgate in for KIC in the chart kong/ingress. Pass it after your own values.
controller:
  ingressController:
    image:
      # No image is published yet: name the one that you built and pushed.
      repository: ghcr.io/refgate/refgate
      tag: dev
      # The chart takes the tag for a KIC version. With a low one it would cut
      # rules from the role and change Kong's readiness probe.
      effectiveSemver: 3.5.0
    env:
      # Like KIC, serve a route whose plugin is missing, so that the swap closes
      # nothing. Remove this once Refgate reports no route that it would close.
      unresolved_plugin: skip
      # Leave overlapping routes in KIC's order, so that the swap moves no request.
      # Remove this once refgate_reordered_routes is 0.
      route_order: kic
    admissionWebhook:
      # Only Secrets labelled as credentials or konghq.com/validate reach the webhook.
      filterSecrets: true
gateway:
  env:
    # Refgate asks Kong for the hash of its config every second, which would fill this log.
    admin_access_log: "off"
