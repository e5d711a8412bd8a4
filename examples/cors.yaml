apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: allow-shop}
plugin: cors
config:
  origins: [https://shop.example.com]
  methods: [GET, POST]
  headers: [apikey, content-type]
  max_age: 3600
