findings:
  - 'Ingress default/absent (broken): Secret default/absent does not exist; its hosts are served with the default certificate'
  - 'Ingress default/mismatched (broken): Secret default/mismatched: the private key in tls.key does not match the certificate in tls.crt; its hosts are served with the default certificate'
  - 'Ingress default/same-pair (advice): the certificate in Secret default/copy-of-one does not cover a.example.com, so clients that verify it will not connect'
  - 'Ingress default/same-pair (advice): the certificate in Secret default/copy-of-one does not cover c.example.com, so clients that verify it will not connect'
  - 'Ingress default/winner (broken): TLS host 192.0.2.1 is left out: a certificate can be chosen by DNS name only'
  - 'Ingress default/winner (advice): spec.tls[1] has no effect without hosts: list the hosts that are to get its certificate'
  - 'Ingress default/winner (advice): the certificate in Secret default/one does not cover *.example.org, so clients that verify it will not connect'
  - 'Ingress default/winner (advice): the certificate in Secret default/one does not cover a.example.com, so clients that verify it will not connect'
  - 'Ingress other/loser (broken): TLS host a.example.com is served with another certificate, that of an older Ingress in another namespace'
  - 'Ingress other/loser (advice): the certificate in Secret other/two does not cover a.example.com, so clients that verify it will not connect'
  - 'Ingress other/loser (advice): the certificate in Secret other/two does not cover b.example.com, so clients that verify it will not connect'
config:
  _format_version: "3.0"
  certificates:
    - id: 6458d43e-a238-5507-ad9a-b153f2e14eb0
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:copy-of-one', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:6458d43e-a238-5507-ad9a-b153f2e14eb0', 'k8s-version:v1', oldest]
    - id: b48359c9-619c-57dd-bb67-cfe2336778f7
      cert: <cert two>
      key: <key two>
      tags: ['k8s-name:two', 'k8s-namespace:other', 'k8s-kind:Secret', 'k8s-uid:b48359c9-619c-57dd-bb67-cfe2336778f7', 'k8s-version:v1']
  snis:
    - name: '*.example.org'
      certificate: 6458d43e-a238-5507-ad9a-b153f2e14eb0
    - name: a.example.com
      certificate: 6458d43e-a238-5507-ad9a-b153f2e14eb0
    - name: b.example.com
      certificate: b48359c9-619c-57dd-bb67-cfe2336778f7
    - name: c.example.com
      certificate: 6458d43e-a238-5507-ad9a-b153f2e14eb0
