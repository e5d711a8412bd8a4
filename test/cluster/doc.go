// Package cluster tests the image and the installs in a cluster that runs Pods, with Kong itself. See `make test-cluster`.
//
// All traffic comes from a Pod and goes through Kong's Service, so the tests need to reach only the API server.
package cluster
