apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: five-a-minute}
plugin: rate-limiting
config:
  minute: 5
  limit_by: consumer
  policy: local
