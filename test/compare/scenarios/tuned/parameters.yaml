# IngressClassParameters, with --cluster-domain.
{{ use "service" "web" }}
---
apiVersion: configuration.konghq.com/v1alpha1
kind: IngressClassParameters
metadata: {name: tuned}
spec: {serviceUpstream: true, enableLegacyRegexDetection: true}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: tuned}
spec:
  controller: ingress-controllers.konghq.com/kong
  parameters: {apiGroup: configuration.konghq.com, kind: IngressClassParameters, scope: Namespace, namespace: parameters, name: tuned}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: legacy}
spec:
  ingressClassName: tuned
  rules:
    - host: legacy.example.com
      http:
        paths:
          - {path: '/a/[0-9]+', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: /plain.txt, pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
          - {path: '/~/b/.*', pathType: ImplementationSpecific, backend: {service: {name: web, port: {number: 80}}}}
