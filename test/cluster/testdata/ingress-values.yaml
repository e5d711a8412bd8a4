# A user's own values for the chart kong/ingress. The test adds KIC's image.
gateway:
  env: {anonymous_reports: "off"}
  proxy: {type: ClusterIP}
  lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
controller:
  ingressController:
    env: {anonymous_reports: false}
