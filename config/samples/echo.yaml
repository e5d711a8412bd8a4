# The backend of all samples. `make run` gives it an endpoint; in a cluster, any
# Pod that has the label app=echo and serves HTTP on port 8080 will do.
apiVersion: v1
kind: Service
metadata:
  name: echo
spec:
  selector:
    app: echo
  ports:
    - name: http
      port: 80
      targetPort: 8080
