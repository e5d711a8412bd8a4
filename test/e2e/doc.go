// Package e2e tests the built controller from outside: objects go into a real
// API server, and the tests look at what the stand-in gateway then serves.
//
// Tests run in parallel and share one API server. Each has a namespace, an
// ingress class, a gateway and a controller of its own; see env in env_test.go.
package e2e
