# The Admin API has no authentication and shows every key that Kong holds.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kong
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: kong
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: refgate
      ports:
        - port: 8444
    # The proxy, and status and metrics. Add any stream ports here.
    - ports:
        - port: 8000
        - port: 8443
        - port: 8100
