// Package model is the model-based test. It makes a random sequence of changes to
// a real API server while it breaks the network, the gateways and the controllers,
// one for each --secret-watch. Every config that a stand-in gateway loads must
// keep the invariants, and whenever things are quiet it must equal a fresh
// translation of the cluster.
//
// The seed fixes the changes and the faults, but not how they interleave with the
// controllers' work, so a failure may take a few runs to come back:
//
//	make soak SEED=N
package model
