package routeorder

import (
	"fmt"
	"slices"
)

const (
	ingress   = "Ingress"
	httpRoute = "HTTPRoute"
	grpcRoute = "GRPCRoute"
)

// A set is the routes of one config.
type set []route

// A route is an Ingress, an HTTPRoute or a GRPCRoute.
type route struct {
	kind, namespace, name string
	// day is the day of the month on which it was created.
	day int
	// hosts are the hostnames of a Gateway API route, or the host aliases of an Ingress.
	hosts []string
	rules []rule
	// guards name the plugins that restrict access to it.
	guards []string

	// The rest is for an Ingress only.
	defaultBackend string
	stripPath      bool
	regexPriority  int
	methods        []string
	headers        map[string]string
}

// A rule sends what it matches to a Service. For an Ingress it is one path of one host.
type rule struct {
	host    string
	matches []match
	service string
	// newPrefix, if set, replaces the prefix that was matched.
	newPrefix string
}

type pathType int

const (
	segmentPrefix pathType = iota
	bytePrefix
	exactPath
	regexPath
	// grpcCall has a service, a method, both or neither in place of a path.
	grpcCall
)

// A match is the conditions that a request has to meet all of.
type match struct {
	pathType                pathType
	path                    string
	grpcService, grpcMethod string
	method                  string
	headers, query          map[string]string
}

func (r route) String() string { return fmt.Sprintf("%s %s/%s", r.kind, r.namespace, r.name) }

// clone returns a route whose lists can be changed without harm to the original.
func (r route) clone() route {
	r.hosts, r.rules = slices.Clone(r.hosts), slices.Clone(r.rules)
	for i := range r.rules {
		r.rules[i].matches = slices.Clone(r.rules[i].matches)
	}
	return r
}

func (r route) isEmpty() bool { return len(r.rules) == 0 && r.defaultBackend == "" }

// hasOrderAnnotations reports whether the route's annotations leave its place in the order to Kong.
func (r route) hasOrderAnnotations() bool {
	return r.regexPriority != 0 || len(r.methods) > 0 || len(r.headers) > 0
}

// hostsOf returns the hosts that a rule serves. None means every host.
func (r route) hostsOf(served rule) []string {
	if served.host == "" {
		return r.hosts
	}
	return append([]string{served.host}, r.hosts...)
}
