# Each rule, with an object that it allows beside one that it refuses.
- name: settings are booleans
  allowed: {spec: {serviceUpstream: true, enableLegacyRegexDetection: true}}
  refused: {spec: {serviceUpstream: "true"}}
  message: "must be of type boolean"
