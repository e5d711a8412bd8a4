# A user's own values for the chart kong/ingress. The test adds KIC's image. The preStop hook is that of docs/install.md.
gateway:
  image: {tag: "3.9"}
  env: {anonymous_reports: "off"}
  proxy: {type: ClusterIP}
  lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
controller:
  ingressController:
    env: {anonymous_reports: false}
