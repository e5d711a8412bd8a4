apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: refgate
  namespace: refgate
  labels:
    app.kubernetes.io/name: refgate
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: refgate
  podMetricsEndpoints:
    - port: metrics
      # Keeps the label "namespace" that of the object at fault, which the alerts in config/monitoring rely on.
      honorLabels: true
