// Package conformance runs the Gateway API's conformance suite against the refgate
// binary, a real API server, and Kong or the stand-in for each Gateway.
// docs/testing.md has the method, and docs/conformance.md the results.
package conformance
