# The test replaces each SECRET, and expects the same output whatever it puts there.
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {ports: [{name: http, port: 80}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: web, labels: {kubernetes.io/service-name: web}}
addressType: IPv4
ports: [{name: http, port: 8080}]
endpoints: [{addresses: [192.0.2.1]}]
---
apiVersion: v1
kind: Secret
metadata: {name: tls}
stringData:
  tls.crt: {{issued "tls.example.com" "ca"}}
  tls.key: {{key "tls.example.com"}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: GatewayClass
metadata: {name: kong}
spec: {controllerName: konghq.com/kic-gateway-controller}
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata: {name: edge}
spec:
  gatewayClassName: kong
  listeners:
    - {name: http, protocol: HTTP, port: 80}
---
apiVersion: v1
kind: Secret
metadata: {name: configs}
stringData:
  transformer: '{"http_method": "SECRET", "replace": {"uri": "/SECRET", "headers": ["Host:SECRET"]}}'
  headers: '["Host:SECRET"]'
  redirect: '{"location": "https://SECRET.example/", "status_code": 307}'
  termination: '{"message": "SECRET", "trigger": "SECRET"}'
  location: '{"add": {"headers": ["Location:/SECRET"]}}'
  auth: '{"key_names": ["SECRET"]}'
  broken: '{SECRET'
---
apiVersion: v1
kind: Secret
metadata: {name: key, labels: {konghq.com/credential: key-auth}}
stringData:
  key: SECRET
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: alice, annotations: {kubernetes.io/ingress.class: kong}}
username: alice
credentials: [key]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: transformer}
plugin: request-transformer
configFrom: {secretKeyRef: {name: configs, key: transformer}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: transformer
  annotations: {konghq.com/plugins: transformer}
spec:
  ingressClassName: kong
  rules:
    - host: "transformer.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: redirect}
plugin: redirect
configFrom: {secretKeyRef: {name: configs, key: redirect}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: redirect
  annotations: {konghq.com/plugins: redirect}
spec:
  ingressClassName: kong
  rules:
    - host: "redirect.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: termination}
plugin: request-termination
configFrom: {secretKeyRef: {name: configs, key: termination}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: termination
  annotations: {konghq.com/plugins: termination}
spec:
  ingressClassName: kong
  rules:
    - host: "termination.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth}
plugin: key-auth
configFrom: {secretKeyRef: {name: configs, key: auth}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: auth
  annotations: {konghq.com/plugins: auth}
spec:
  ingressClassName: kong
  rules:
    - host: "auth.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: broken}
plugin: key-auth
configFrom: {secretKeyRef: {name: configs, key: broken}}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: broken
  annotations: {konghq.com/plugins: broken}
spec:
  ingressClassName: kong
  rules:
    - host: "broken.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: patched}
plugin: request-transformer
config: {replace: {}}
configPatches: [{path: /replace/headers, valueFrom: {secretKeyRef: {name: configs, key: headers}}}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: merged
  annotations: {konghq.com/plugins: patched}
spec:
  parentRefs: [{name: edge}]
  hostnames: [merged.example.com]
  rules:
    - filters: [{type: URLRewrite, urlRewrite: {path: {type: ReplaceFullPath, replaceFullPath: /new}}}]
      backendRefs: [{name: web, port: 80}]
---
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: location}
plugin: response-transformer
configFrom: {secretKeyRef: {name: configs, key: location}}
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: location
  annotations: {konghq.com/plugins: location}
spec:
  parentRefs: [{name: edge}]
  hostnames: [location.example.com]
  rules:
    - filters: [{type: RequestRedirect, requestRedirect: {path: {type: ReplaceFullPath, replaceFullPath: /new}}}]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: tls}
spec:
  ingressClassName: kong
  tls: [{hosts: ["tls.example.com"], secretName: tls}]
  rules:
    - host: "tls.example.com"
      http:
        paths:
          - {path: '/', pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}
