// Package routeorder checks that every request takes the right route. It draws sets of overlapping Ingresses,
// HTTPRoutes and GRPCRoutes, loads each into a gateway, sends requests, and compares the answers with an oracle.
//
// The oracle is written from the Ingress and Gateway API specifications and from the documented order. It must share
// no code with the product, or it would share its mistakes: oracle_test.go and what it uses import none of it.
//
// The sets come in families, each with its own promise: see verdict_test.go.
//
// A failure prints the set, reduced to what the failure needs, and the command that repeats it. For a long run:
//
//	make route-order SETS=1000 SEED=7 KONG=path/to/kong
package routeorder
