# Each replica has figures of its own, so this Service is headless: it lists
# the replicas for a scraper, and does not balance between them.
apiVersion: v1
kind: Service
metadata:
  name: refgate-metrics
  labels:
    app.kubernetes.io/name: refgate
spec:
  clusterIP: None
  # The metrics of a replica that is not ready help to find out why.
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/name: refgate
  ports:
    - name: metrics
      port: 10255
      targetPort: metrics
