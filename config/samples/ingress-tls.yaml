# An Ingress with a certificate. `make run` generates the Secret; in a cluster:
#
#   kubectl create secret tls echo-tls --cert=tls.crt --key=tls.key
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: echo
spec:
  ingressClassName: kong
  tls:
    - hosts: [echo.example.com]
      secretName: echo-tls
  rules:
    - host: echo.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: echo
                port:
                  name: http
