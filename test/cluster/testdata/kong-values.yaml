# A user's own values for the chart kong/kong. The test adds KIC's image. The preStop hook is the chart's own.
image: {tag: "3.9"}
env: {anonymous_reports: "off"}
proxy: {type: ClusterIP}
ingressController:
  env: {anonymous_reports: false}
