apiVersion: v1
kind: Service
metadata:
  name: refgate-webhook
  namespace: refgate
spec:
  selector:
    app.kubernetes.io/name: refgate
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
