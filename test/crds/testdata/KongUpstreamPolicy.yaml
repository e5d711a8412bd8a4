# Each rule, with an object that it allows beside one that it refuses.
- name: algorithm
  allowed: {spec: {algorithm: latency}}
  refused: {spec: {algorithm: random}}
  message: "Unsupported value"
- name: fewest slots
  allowed: {spec: {slots: 10}}
  refused: {spec: {slots: 9}}
  message: "greater than or equal to 10"
- name: most slots
  allowed: {spec: {slots: 65536}}
  refused: {spec: {slots: 65537}}
  message: "less than or equal to 65536"
- name: hashOn needs hashing
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {input: ip}}}
  refused: {spec: {hashOn: {input: ip}}}
  message: "hashOn needs the algorithm"
- name: hash input
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {input: consumer}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {input: header}}}
  message: "Unsupported value"
- name: hashOn has one source
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {header: h}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {header: h, queryArg: q}}}
  message: "set only one of"
- name: a cookie needs its path
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {cookie: c, cookiePath: /}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {cookie: c}}}
  message: "together"
- name: a path needs its cookie
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {cookie: c, cookiePath: /}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {cookiePath: /}}}
  message: "together"
- name: the fallback has one source
  allowed: {spec: {algorithm: consistent-hashing, hashOnFallback: {uriCapture: u}}}
  refused: {spec: {algorithm: consistent-hashing, hashOnFallback: {uriCapture: u, input: ip}}}
  message: "set only one of"
- name: the fallback needs hashing
  allowed: {spec: {algorithm: consistent-hashing, hashOnFallback: {input: ip}}}
  refused: {spec: {algorithm: sticky-sessions, hashOnFallback: {input: ip}}}
  message: "hashOnFallback needs the algorithm"
- name: no fallback after a cookie
  allowed: {spec: {algorithm: consistent-hashing, hashOn: {header: h}, hashOnFallback: {input: ip}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {cookie: c, cookiePath: /}, hashOnFallback: {input: ip}}}
  message: "cannot follow hashOn.cookie"
- name: sticky sessions need their algorithm
  allowed: {spec: {algorithm: sticky-sessions, hashOn: {input: none}, stickySessions: {cookie: c}}}
  refused: {spec: {algorithm: consistent-hashing, hashOn: {input: none}, stickySessions: {cookie: c}}}
  message: "stickySessions needs the algorithm"
- name: sticky sessions hash nothing
  allowed: {spec: {algorithm: sticky-sessions, hashOn: {input: none}, stickySessions: {cookie: c}}}
  refused: {spec: {algorithm: sticky-sessions, hashOn: {input: ip}, stickySessions: {cookie: c}}}
  message: "hashOn.input to be none"
- name: sticky sessions name a cookie
  allowed: {spec: {algorithm: sticky-sessions, hashOn: {input: none}, stickySessions: {cookie: c}}}
  refused: {spec: {algorithm: sticky-sessions, hashOn: {input: none}, stickySessions: {cookie: ""}}}
  message: "at least 1 chars"
- name: only active checks have a healthy interval
  allowed: {spec: {healthchecks: {active: {healthy: {interval: 5}}}}}
  refused: {spec: {healthchecks: {passive: {healthy: {interval: 5}}}}}
  message: "has no interval"
- name: only active checks have an unhealthy interval
  allowed: {spec: {healthchecks: {active: {unhealthy: {interval: 5}}}}}
  refused: {spec: {healthchecks: {passive: {unhealthy: {interval: 5}}}}}
  message: "has no interval"
- name: check type
  allowed: {spec: {healthchecks: {passive: {type: grpcs}}}}
  refused: {spec: {healthchecks: {passive: {type: udp}}}}
  message: "Unsupported value"
- name: probe path
  allowed: {spec: {healthchecks: {active: {httpPath: /up}}}}
  refused: {spec: {healthchecks: {active: {httpPath: up}}}}
  message: "should match"
- name: probe concurrency
  allowed: {spec: {healthchecks: {active: {concurrency: 1}}}}
  refused: {spec: {healthchecks: {active: {concurrency: 0}}}}
  message: "greater than or equal to 1"
- name: counts are not negative
  allowed: {spec: {healthchecks: {passive: {unhealthy: {timeouts: 0}}}}}
  refused: {spec: {healthchecks: {passive: {unhealthy: {timeouts: -1}}}}}
  message: "greater than or equal to 0"
- name: lowest status
  allowed: {spec: {healthchecks: {active: {healthy: {httpStatuses: [100]}}}}}
  refused: {spec: {healthchecks: {active: {healthy: {httpStatuses: [99]}}}}}
  message: "greater than or equal to 100"
- name: highest status
  allowed: {spec: {healthchecks: {passive: {unhealthy: {httpStatuses: [599]}}}}}
  refused: {spec: {healthchecks: {passive: {unhealthy: {httpStatuses: [600]}}}}}
  message: "less than or equal to 599"
