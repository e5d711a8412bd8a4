# A user's own values for the chart kong/kong. The test adds KIC's image.
env: {anonymous_reports: "off"}
proxy: {type: ClusterIP}
lifecycle: {preStop: {exec: {command: [sleep, "15"]}}}
ingressController:
  env: {anonymous_reports: false}
