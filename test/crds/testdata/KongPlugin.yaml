# Each rule, with an object that it allows beside one that it refuses.
- name: plugin is required
  allowed: {plugin: cors}
  refused: {config: {}}
  message: "plugin: Required value"
- name: config is an object
  allowed: {plugin: cors, config: {a: [1, {b: c}]}}
  refused: {plugin: cors, config: text}
  message: "must be of type object"
- name: config or configFrom
  allowed: {plugin: cors, configFrom: {secretKeyRef: {name: s, key: k}}}
  refused: {plugin: cors, config: {}, configFrom: {secretKeyRef: {name: s, key: k}}}
  message: "set config or configFrom, not both"
- name: patches go with config
  allowed: {plugin: cors, config: {}, configPatches: [{path: /a, valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  refused: {plugin: cors, configFrom: {secretKeyRef: {name: s, key: k}}, configPatches: [{path: /a, valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  message: "cannot be combined with configFrom"
- name: a patch has a path
  allowed: {plugin: cors, configPatches: [{path: /a, valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  refused: {plugin: cors, configPatches: [{valueFrom: {secretKeyRef: {name: s, key: k}}}]}
  message: "path: Required value"
- name: a Secret reference has a key
  allowed: {plugin: cors, configFrom: {secretKeyRef: {name: s, key: k}}}
  refused: {plugin: cors, configFrom: {secretKeyRef: {name: s}}}
  message: "key: Required value"
- name: protocols
  allowed: {plugin: cors, protocols: [http, https, grpc, grpcs, tcp, tls, udp]}
  refused: {plugin: cors, protocols: [ftp]}
  message: "Unsupported value"
- name: run_on
  allowed: {plugin: cors, run_on: first}
  refused: {plugin: cors, run_on: last}
  message: "Unsupported value"
- name: plugin is immutable
  stored: {plugin: cors}
  allowed: {plugin: cors, disabled: true}
  refused: {plugin: acl}
  message: "plugin cannot be changed"
