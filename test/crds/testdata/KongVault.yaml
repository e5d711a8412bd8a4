# Each rule, with an object that it allows beside one that it refuses.
- name: spec is required
  allowed: {spec: {backend: env, prefix: p, config: {prefix: A_}}}
  refused: {}
  message: "spec: Required value"
- name: backend is not empty
  allowed: {spec: {backend: env, prefix: p}}
  refused: {spec: {backend: "", prefix: p}}
  message: "at least 1 chars"
- name: prefix is not empty
  allowed: {spec: {backend: env, prefix: p}}
  refused: {spec: {backend: env, prefix: ""}}
  message: "at least 1 chars"
- name: prefix is immutable
  stored: {spec: {backend: env, prefix: p}}
  allowed: {spec: {backend: env, prefix: p, description: d}}
  refused: {spec: {backend: env, prefix: q}}
  message: "prefix cannot be changed"
- name: no Konnect ID as type
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {type: kic}}}
  refused: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectID, konnectID: 01234567-0123-0123-0123-0123456789ab}}}
  message: "konnectID is not supported"
- name: no Konnect ID beside another type
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {}}}
  refused: {spec: {backend: env, prefix: p, controlPlaneRef: {konnectID: 01234567-0123-0123-0123-0123456789ab}}}
  message: "konnectID is not supported"
- name: a Konnect type needs its reference
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  refused: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef}}}
  message: "exactly when"
- name: a Konnect reference needs its type
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  refused: {spec: {backend: env, prefix: p, controlPlaneRef: {konnectNamespacedRef: {name: a}}}}
  message: "exactly when"
- name: controlPlaneRef stays
  stored: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: b}}}}
  refused: {spec: {backend: env, prefix: p, tags: [a]}}
  message: "cannot be removed"
- name: controlPlaneRef is fixed once Programmed
  stored: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  programmed: true
  allowed: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}, tags: [a]}}
  refused: {spec: {backend: env, prefix: p, controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: b}}}}
  message: "while the object is Programmed"
- name: a tag is not empty
  allowed: {spec: {backend: env, prefix: p, tags: [a]}}
  refused: {spec: {backend: env, prefix: p, tags: [""]}}
  message: "at least 1 chars"
- name: a tag has at most 128 characters
  allowed: {spec: {backend: env, prefix: p, tags: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}
  refused: {spec: {backend: env, prefix: p, tags: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}
  message: "Too long"
- name: at most 20 tags
  allowed: {spec: {backend: env, prefix: p, tags: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}}
  refused: {spec: {backend: env, prefix: p, tags: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}}
  message: "Too many"
