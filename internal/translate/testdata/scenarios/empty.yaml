# With nothing to serve, a placeholder lets Kong turn ready.
---
apiVersion: v1
kind: Service
metadata:
  name: web
spec: {ports: [{port: 80}]}
