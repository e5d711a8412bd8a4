findings:
  - 'Ingress default/web (broken): Secret default/edited: tls.key holds no PEM block; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'Ingress default/web (broken): Secret default/recreated: the key tls.key is missing; its hosts are served with the default certificate'
  - 'Ingress default/web (refused): Secret default/refused: refused by Kong: a reason of Kong''s; the last good version is retained, in memory only: a restart of the controller loses it'
  - 'Ingress default/web (advice): the certificate in Secret default/edited does not cover a.example.com, so clients that verify it will not connect'
  - 'Ingress default/web (advice): the certificate in Secret default/refused does not cover c.example.com, so clients that verify it will not connect'
counts:
  ClosedRoutes: 0
  UnguardedRoutes: 0
  ReorderedRoutes: 0
  RetainedVersions: 2
config:
  _format_version: "3.0"
  certificates:
    - id: 6965b84d-5e03-59ff-9f9d-bddfcf1db09a
      cert: <cert one>
      key: <key one>
      tags: ['k8s-name:edited', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:6965b84d-5e03-59ff-9f9d-bddfcf1db09a', 'k8s-version:v1']
    - id: 49b6193c-5a8d-5398-ba70-e702dac75f0f
      cert: <cert three>
      key: <key three>
      tags: ['k8s-name:refused', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:49b6193c-5a8d-5398-ba70-e702dac75f0f', 'k8s-version:v1']
  snis:
    - name: a.example.com
      certificate: 6965b84d-5e03-59ff-9f9d-bddfcf1db09a
    - name: c.example.com
      certificate: 49b6193c-5a8d-5398-ba70-e702dac75f0f
