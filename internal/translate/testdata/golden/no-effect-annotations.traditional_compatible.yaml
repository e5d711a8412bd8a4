findings:
  - 'Gateway default/edge (advice): annotation konghq.com/plugins has no effect on this Gateway: it belongs on a route, Service or KongConsumer'
  - 'HTTPRoute default/shop (advice): annotation konghq.com/rewrite has no effect on this HTTPRoute: it belongs on an Ingress'
  - 'Ingress default/typos (advice): annotation ingress.kubernetes.io/service-upstream has no effect on this Ingress: it belongs on a Service'
  - 'Ingress default/typos (advice): annotation konghq.com/Preserve_Host is unknown and has no effect: the nearest known one is konghq.com/preserve-host'
  - 'Ingress default/typos (advice): annotation konghq.com/credential has no effect: it is a label of Secrets'
  - 'Ingress default/typos (advice): annotation konghq.com/header.x-tier is unknown and has no effect: the nearest known one is konghq.com/headers.x-tier'
  - 'Ingress default/typos (advice): annotation konghq.com/plugns is unknown and has no effect: the nearest known one is konghq.com/plugins'
  - 'Ingress default/typos (advice): annotation konghq.com/protocolz is unknown and has no effect: the nearest known one is konghq.com/protocols'
  - 'Ingress default/typos (advice): annotation konghq.com/read-timout is unknown and has no effect: the nearest known one is konghq.com/read-timeout, which belongs on a Service'
  - 'Ingress default/typos (advice): annotation konghq.com/retries has no effect on this Ingress: it belongs on a Service'
  - 'Ingress default/typos (advice): annotation plugins.konghq.com has no effect: it has been replaced by konghq.com/plugins'
  - 'Ingress default/typos (advice): label konghq.com/plugins has no effect: it is an annotation of a route, Service or KongConsumer'
  - 'KongConsumer default/alice (advice): annotation konghq.com/tag is unknown and has no effect: the nearest known one is konghq.com/tags'
  - 'KongPlugin default/auth (advice): annotation konghq.com/protocols has no effect on this KongPlugin: it belongs on an Ingress, HTTPRoute, GRPCRoute or TCPIngress'
  - 'Service default/web (advice): annotation konghq.com/methods has no effect on this Service: it belongs on an Ingress, HTTPRoute or GRPCRoute'
  - 'Service default/web (advice): annotation konghq.com/protocolz is unknown and has no effect: the nearest known one is konghq.com/protocol'
statuses:
  Gateway default/edge: ok
  Gateway default/edge listener http: ok, 1 attached
  HTTPRoute default/shop parent 0: ok
config:
  _format_version: "3.0"
  services:
    - connect_timeout: 60000
      host: web.default.80.svc
      id: cf23f428-55b9-5029-8ac5-d38dd3bcef09
      name: default.web.80
      path: /
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 2
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [typos.example.com]
          id: aed8e717-1fd3-5282-b288-d0c364070cde
          name: default.typos.web.typos.example.com.80
          paths: [/]
          path_handling: v0
          preserve_host: true
          regex_priority: 0
          strip_path: false
          tags: ['k8s-name:typos', 'k8s-namespace:default', 'k8s-kind:Ingress', 'k8s-uid:302417c3-6177-5cf1-b79d-bfb40d6b09f0', 'k8s-group:networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
    - connect_timeout: 60000
      host: httproute.default.shop.0
      id: 38422aa2-a827-5029-9cdb-beffccf1fe42
      name: httproute.default.shop.0
      port: 80
      protocol: http
      read_timeout: 60000
      retries: 2
      write_timeout: 60000
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      routes:
        - hosts: [shop.example.com]
          id: bd0bd7a4-1313-5311-9e87-6de40186a40b
          name: httproute.default.shop.0.0
          paths: [/]
          path_handling: v0
          preserve_host: true
          protocols: [http]
          regex_priority: 0
          strip_path: true
          tags: ['k8s-name:shop', 'k8s-namespace:default', 'k8s-kind:HTTPRoute', 'k8s-uid:000dd224-9a56-5dcd-be84-ecb1c307beec', 'k8s-group:gateway.networking.k8s.io', 'k8s-version:v1']
          https_redirect_status_code: 426
          request_buffering: true
          response_buffering: true
  upstreams:
    - name: web.default.80.svc
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
    - name: httproute.default.shop.0
      algorithm: round-robin
      tags: ['k8s-name:web', 'k8s-namespace:default', 'k8s-kind:Service', 'k8s-uid:075fb683-42b1-5ab3-a263-3fecc09cd37f', 'k8s-version:v1']
      targets:
        - target: 192.0.2.1:8080
  consumers:
    - id: b32379d9-3d28-5683-a79c-72139be6e34f
      username: alice
      tags: ['k8s-name:alice', 'k8s-namespace:default', 'k8s-kind:KongConsumer', 'k8s-uid:e9066281-2d73-5356-b8ab-3c50cf25cde6', 'k8s-group:configuration.konghq.com', 'k8s-version:v1']
