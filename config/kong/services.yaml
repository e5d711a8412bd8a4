apiVersion: v1
kind: Service
metadata:
  name: kong-proxy
spec:
  type: LoadBalancer
  selector:
    app.kubernetes.io/name: kong
  # Target ports are numbers, so that a Gateway's listeners can be matched to
  # the ports on which Kong listens.
  ports:
    - name: proxy
      port: 80
      targetPort: 8000
    - name: proxy-tls
      port: 443
      targetPort: 8443
---
# Refgate finds each Kong pod in this Service's EndpointSlices, by the port's name.
apiVersion: v1
kind: Service
metadata:
  name: kong-admin
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: kong
  ports:
    - name: admin-tls
      port: 8444
