# A pair that is out of date does not replace one that works. It does replace one that is out of date too.
{}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: web, creationTimestamp: "2025-01-01T00:00:00Z"}
spec:
  ingressClassName: kong
  tls:
    - {secretName: to-expired, hosts: [a.example.com]}
    - {secretName: to-early, hosts: [b.example.com]}
    - {secretName: both-expired, hosts: [c.example.com]}
    - {secretName: to-damaged, hosts: [d.example.com]}
---
apiVersion: v1
kind: Secret
metadata: {name: to-expired}
stringData: {tls.crt: {{cert "a.example.com"}}, tls.key: {{key "a.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: to-early}
stringData: {tls.crt: {{cert "b.example.com"}}, tls.key: {{key "b.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: both-expired}
stringData: {tls.crt: {{dated "c.example.com" -90 -2}}, tls.key: {{key "c.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: to-damaged}
stringData: {tls.crt: {{dated "d.example.com" -90 -1}}, tls.key: {{key "d.example.com"}}}
--- # then
apiVersion: v1
kind: Secret
metadata: {name: to-expired}
stringData: {tls.crt: {{dated "a.example.com" -90 -1}}, tls.key: {{key "a.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: to-early}
stringData: {tls.crt: {{dated "b.example.com" 1 90}}, tls.key: {{key "b.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: both-expired}
stringData: {tls.crt: {{dated "c.example.com" -90 -1}}, tls.key: {{key "c.example.com"}}}
---
apiVersion: v1
kind: Secret
metadata: {name: to-damaged}
stringData: {tls.crt: oops}
