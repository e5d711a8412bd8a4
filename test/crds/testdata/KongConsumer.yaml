# Each rule, with an object that it allows beside one that it refuses.
- name: a name or an ID
  allowed: {custom_id: "7"}
  refused: {credentials: [a]}
  message: "set username, custom_id or both"
- name: credentials are a set
  allowed: {username: u, credentials: [a, b]}
  refused: {username: u, credentials: [a, a]}
  message: "Duplicate value"
- name: groups are a set
  allowed: {username: u, consumerGroups: [a, b]}
  refused: {username: u, consumerGroups: [a, a]}
  message: "Duplicate value"
- name: the control plane is in the same namespace
  allowed: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  refused: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a, namespace: b}}}}
  message: "cannot name a namespace"
- name: no Konnect ID as type
  allowed: {username: u, spec: {controlPlaneRef: {type: kic}}}
  refused: {username: u, spec: {controlPlaneRef: {type: konnectID, konnectID: 01234567-0123-0123-0123-0123456789ab}}}
  message: "konnectID is not supported"
- name: no Konnect ID beside another type
  allowed: {username: u, spec: {controlPlaneRef: {}}}
  refused: {username: u, spec: {controlPlaneRef: {konnectID: 01234567-0123-0123-0123-0123456789ab}}}
  message: "konnectID is not supported"
- name: a Konnect type needs its reference
  allowed: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  refused: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef}}}
  message: "exactly when"
- name: a Konnect reference needs its type
  allowed: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  refused: {username: u, spec: {controlPlaneRef: {konnectNamespacedRef: {name: a}}}}
  message: "exactly when"
- name: controlPlaneRef stays
  stored: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  allowed: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: b}}}}
  refused: {username: u, spec: {tags: [a]}}
  message: "cannot be removed"
- name: controlPlaneRef is fixed once Programmed
  stored: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}}}
  programmed: true
  allowed: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: a}}, tags: [a]}}
  refused: {username: u, spec: {controlPlaneRef: {type: konnectNamespacedRef, konnectNamespacedRef: {name: b}}}}
  message: "while the object is Programmed"
- name: a tag is not empty
  allowed: {username: u, spec: {tags: [a]}}
  refused: {username: u, spec: {tags: [""]}}
  message: "at least 1 chars"
- name: a tag has at most 128 characters
  allowed: {username: u, spec: {tags: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}
  refused: {username: u, spec: {tags: [aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa]}}
  message: "Too long"
- name: at most 20 tags
  allowed: {username: u, spec: {tags: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}}
  refused: {username: u, spec: {tags: [a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a, a]}}
  message: "Too many"
