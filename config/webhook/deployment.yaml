apiVersion: apps/v1
kind: Deployment
metadata:
  name: refgate
  namespace: refgate
spec:
  template:
    spec:
      containers:
        - name: refgate
          env:
            - name: CONTROLLER_ADMISSION_WEBHOOK_LISTEN
              value: :8080
          ports:
            - name: webhook
              containerPort: 8080
          volumeMounts:
            - name: webhook-certificate
              mountPath: /admission-webhook
              readOnly: true
      volumes:
        - name: webhook-certificate
          secret:
            secretName: refgate-webhook
