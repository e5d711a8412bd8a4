// Package standin is a gateway for tests. It takes the Admin API of a DB-less Kong 3.9,
// refuses what Kong refuses, and serves real traffic on loopback from the config it was sent.
// It is not Kong, and is never part of the product.
//
// It follows Kong where that is unhelpful too: errors that blame the wrong entity or none,
// route priorities that overflow, a match cache that forgets the scheme.
//
// With [Options.Database] it is a Kong with PostgreSQL instead, and has the part of the entity API that Refgate uses.
//
// Package test/recording holds it to what Kong itself answered.
//
// It enforces acl, basic-auth, correlation-id, cors, hmac-auth, ip-restriction, jwt, key-auth,
// rate-limiting, redirect, request-termination, request-transformer and response-transformer.
// It validates file-log, http-log, prometheus and zipkin, which change no answer and so do nothing.
// It validates oauth2 and proxy-cache too, and refuses a config with any other plugin that is not
// named in [Options.ExtraPlugins]. A request that meets one of these gets 501, and a stream is
// closed. So does one that meets an option that is not enforced, such as an edit of a body.
//
// Where it differs from Kong:
//   - A config takes effect before the 201, not some time after.
//   - With a database, a write takes effect at once and on every node, for routes and plugins alike. Each one restarts
//     the round robins. Bodies must be JSON, a PUT creates only by id, a key's ttl never runs down, and times are whole seconds.
//   - A config sent as text must be JSON, whatever its content type says.
//   - /status/ready is on the admin listener.
//   - Health checks are only validated. An upstream is a weighted round robin, unless it hashes on
//     an address, header, path or query argument. It then keeps to one target, but not to Kong's choice.
//   - Services of different protocols never share a pooled connection. In Kong, a gRPC call fails
//     if it is given one that was made for HTTP/1.1 to the same address.
//   - Vault references are accepted and never resolved.
//   - Templates get a small part of Lua.
//   - Regexes run on Go's engine. Under the traditional flavor, one that needs PCRE matches nothing.
//   - Its own errors are never HTML or XML, whatever the client accepts. Every malformed JWT gets one message.
//   - Responses are never buffered, and every correlation id is a UUID.
//   - The plain listener always takes HTTP/2 with prior knowledge.
package standin
