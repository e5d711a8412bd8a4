// Package router picks the route for a request, as each of Kong's three router flavors does.
package router

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/test/standin/expression"
)

// The values of Kong's router_flavor.
const (
	Traditional           = "traditional"
	TraditionalCompatible = "traditional_compatible"
	Expressions           = "expressions"
)

// Route is the part of a Kong route that decides a match.
type Route struct {
	ID            string
	Protocols     []string
	Methods       []string
	Hosts         []string
	Paths         []string
	Headers       map[string][]string
	SNIs          []string
	Sources       []Endpoint
	Destinations  []Endpoint
	RegexPriority int64
	Expression    string
	Priority      uint64
	StripPath     bool
	PathHandling  string
}

// Endpoint is an address or CIDR range, a port, or both.
type Endpoint struct {
	IP   string
	Port *int
}

// IsStream reports whether a protocol belongs to the stream subsystem rather than to HTTP.
func IsStream(protocol string) bool {
	return protocol == "tcp" || protocol == "udp" || strings.HasPrefix(protocol, "tls")
}

// IsStream reports whether the route is for connections rather than HTTP requests.
func (r *Route) IsStream() bool { return slices.ContainsFunc(r.Protocols, IsStream) }

// Has reports whether the route lists the protocol.
func (r *Route) Has(protocol string) bool { return slices.Contains(r.Protocols, protocol) }

// Match is a route that took a request.
type Match struct {
	expression.Match
	Route *Route
	// joinVerbatim is path_handling v1, which only the traditional flavor honours.
	joinVerbatim bool
}

// Router holds the routes of one subsystem. It is safe for concurrent use.
type Router interface {
	// Match returns nil when no route takes the request.
	Match(*expression.Request) *Match
}

// New builds the router of a flavor from valid routes.
func New(flavor string, routes []*Route) (Router, error) {
	if flavor == Traditional {
		return newTraditional(routes), nil
	}
	return newEngine(flavor, routes)
}

func isRegex(path string) bool { return strings.HasPrefix(path, "~") }

func isWildcard(host string) bool { return strings.Contains(host, "*") }
