// Package standin is a gateway for tests. It takes the Admin API of a DB-less Kong 3.9,
// refuses what Kong refuses, and serves real traffic on loopback from the config it was sent.
// It is not Kong, and is never part of the product.
//
// It follows Kong where that is unhelpful too: errors that blame the wrong entity or none,
// route priorities that overflow, a match cache that forgets the scheme.
//
// It enforces acl, basic-auth, cors, key-auth, redirect, request-termination,
// request-transformer and response-transformer. It validates correlation-id, file-log,
// hmac-auth, http-log, ip-restriction, jwt, oauth2, prometheus, proxy-cache and
// rate-limiting, but they do nothing. It refuses the other bundled plugins, unless
// they are named in [Options.ExtraPlugins].
//
// Where it differs from Kong:
//   - A config takes effect before the 201, not some time after.
//   - A config sent as text must be JSON, whatever its content type says.
//   - /status/ready is on the admin listener.
//   - Every upstream is a weighted round robin. Health checks and hashing are only validated.
//   - Vault references are accepted and never resolved.
//   - No plugin reads or changes a body, or runs on a stream. Templates get a small part of Lua.
//   - Regexes run on Go's engine. Under the traditional flavor, one that needs PCRE matches nothing.
//   - request-termination ignores echo, and write_timeout has no effect.
//   - The plain listener always takes HTTP/2 with prior knowledge.
package standin
