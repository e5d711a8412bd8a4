// Package model is the model-based test. It makes a random sequence of changes to
// a real API server while it breaks the network, the gateways and the controllers,
// one for each --secret-watch. Every config that a stand-in gateway loads must
// keep the invariants, and whenever things are quiet it must equal a fresh
// translation of the cluster.
//
// The invariants are:
//
//   - No route or service is served without the plugins or the TLS that it asks for.
//   - A Service that has had a BackendTLSPolicy, with no gap, since before a route
//     named it is never reached in plain HTTP.
//   - A route that names no class is never served without the global plugin that
//     names none, however the default mark of our IngressClass comes and goes.
//   - A certificate that nobody has touched stays.
//   - No probe is loaded.
//
// Between rounds, changes must arrive during a stream of refused edits, and a leader
// that was frozen past its Lease must load nothing when it is thawed.
// Now and then etcd is restored from a backup, behind the controllers' backs.
//
// When things are quiet, a controller must also hold and watch no more than a fresh one would.
//
// The seed fixes the changes and the faults, but not how they interleave with the
// controllers' work, so a failure may take a few runs to come back:
//
//	make soak SEED=N
package model
