findings:
  - 'HTTPRoute outsider/web (broken): ListenerSet outsider/site is not attached to its Gateway'
  - 'HTTPRoute outsider/web (broken): no chosen listener of ListenerSet shop/site allows routes from the namespace outsider'
  - 'HTTPRoute shop/web (broken): Gateway default/edge has no listener with that sectionName and port'
  - 'ListenerSet outsider/site (broken): Gateway default/edge allows no ListenerSets from the namespace outsider'
  - 'ListenerSet shop/copy (broken): listener shop: a listener of the Gateway or of an older ListenerSet has the same hostname on port 443'
  - 'ListenerSet shop/copy (advice): listener shop: its certificate does not cover shop.example.com, so clients that verify it will not connect'
  - 'ListenerSet shop/late (broken): Gateway default/private allows no ListenerSets in its spec.allowedListeners'
  - 'ListenerSet shop/site (broken): listener denied: Secret default/other is in another namespace, and no ReferenceGrant there allows its use'
  - 'ListenerSet shop/site (broken): listener tcp: a listener of the Gateway or of an older ListenerSet has port 80 for HTTP'
  - 'ListenerSet shop/site (broken): listener www: a listener of the Gateway or of an older ListenerSet has the same hostname on port 80'
  - 'ListenerSet shop/site (advice): listener granted: its certificate does not cover granted.example.com, so clients that verify it will not connect'
  - 'ListenerSet shop/site (advice): listener shop: its certificate does not cover shop.example.com, so clients that verify it will not connect'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener www: ok, 0 attached
  Gateway default/private: ok
  Gateway default/private listener http: ok, 0 attached
  HTTPRoute outsider/web parent 0: Accepted=False/NoMatchingParent Programmed=False/NotServed
  HTTPRoute outsider/web parent 1: Accepted=False/NotAllowedByListeners Programmed=False/NotServed
  HTTPRoute shop/web parent 0: ok
  HTTPRoute shop/web parent 1: Accepted=False/NoMatchingParent Programmed=False/NotServed
  ListenerSet outsider/site: Accepted=False/NotAllowed Programmed=False/NotAllowed
  ListenerSet shop/copy: Accepted=False/ListenersNotValid Programmed=False/ListenersNotValid
  ListenerSet shop/copy listener shop: Accepted=False/HostnameConflict Programmed=False/HostnameConflict Conflicted=True/HostnameConflict, 0 attached
  ListenerSet shop/late: Accepted=False/NotAllowed Programmed=False/NotAllowed
  ListenerSet shop/site: Accepted=True/ListenersNotValid
  ListenerSet shop/site listener denied: Programmed=False/Invalid ResolvedRefs=False/RefNotPermitted, 1 attached
  ListenerSet shop/site listener granted: ok, 1 attached
  ListenerSet shop/site listener shop: ok, 1 attached
  ListenerSet shop/site listener tcp: Accepted=False/ProtocolConflict Programmed=False/ProtocolConflict Conflicted=True/ProtocolConflict, 0 attached
  ListenerSet shop/site listener www: Accepted=False/HostnameConflict Programmed=False/HostnameConflict Conflicted=True/HostnameConflict, 1 attached
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: httproute.shop.web.0
      id: 310c45bc-95f5-546c-a307-a310515a7152
      name: httproute.shop.web.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 5
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com, granted.example.com]
          id: 0aa7f205-8a26-56d0-9df2-421eef7edd58
          name: httproute.shop.web.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [https]
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:HTTPRoute', 'k8s-uid:ab53f386-a049-570a-936b-63704957574f', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: httproute.shop.web.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:shop', 'k8s-kind:Service', 'k8s-uid:e057168b-c383-5c6e-b230-59762fc491d9', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  certificates:
    - id: cedb4672-d961-5838-9490-c0fc8768e5d2
      cert: <cert shop>
      key: <key shop>
      tags: ['k8s-name:tls', 'k8s-namespace:shop', 'k8s-kind:Secret', 'k8s-uid:cedb4672-d961-5838-9490-c0fc8768e5d2', 'k8s-version:v1']
    - id: 8fd36f63-7474-5c1c-9869-09bbfac04aaf
      cert: <cert shared>
      key: <key shared>
      tags: ['k8s-name:shared', 'k8s-namespace:default', 'k8s-kind:Secret', 'k8s-uid:8fd36f63-7474-5c1c-9869-09bbfac04aaf', 'k8s-version:v1']
  snis:
    - name: granted.example.com
      certificate: 8fd36f63-7474-5c1c-9869-09bbfac04aaf
    - name: shop.example.com
      certificate: cedb4672-d961-5838-9490-c0fc8768e5d2
