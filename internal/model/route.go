package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Route is one route in Kong: what it matches, and what it does with that.
type Route struct {
	*RouteSpec
	Owner Owner
	// Stable means that later translations have the very same RouteSpec, until the owner
	// changes. It tells the renderer that its work on the route is worth keeping.
	Stable bool
	// Priority orders the routes under the expressions router. [Rules.SettleRoutes] sets it.
	Priority uint64
	// Backend is nil if plugins answer.
	Backend *Backend
	// Hosts cover each Host that the route matches. With none, that may be any.
	// If SetsHost is true, they are instead the one Host that its spec sends to the backend.
	Hosts    []string
	SetsHost bool
	// Plugins are those that the owner names, and Generated those that its spec calls for.
	Plugins   []PluginRef
	Generated []GeneratedPlugin
	// A Closed route answers with ClosedStatus, or else 503, and reaches neither its plugins nor its backend.
	Closed       bool
	ClosedStatus int
	// Outline is set for a closed route that stands in for an oversized object.
	Outline Outline
}

// RouteSpec is the part of a route that follows from its owner alone. Translations may share one, so it must not be changed.
type RouteSpec struct {
	Name string
	// SplitFrom is the name of the route that this one is a part or a copy of. It is empty for a whole route.
	SplitFrom  string
	Tags       Tags
	Match      Match
	Precedence Precedence
	// Protocols is empty for Kong's default, which is http and https.
	Protocols []string
	Handling  Handling
}

// Handling says how Kong treats a request that a route has taken. A zero field stands for KIC's default.
type Handling struct {
	StripPath, PreserveHost       Choice
	BufferRequest, BufferResponse Choice
	// RedirectStatus is what a route for TLS alone answers to a plain request.
	RedirectStatus int32
	// RegexPriority and PathHandling are for the traditional routers.
	RegexPriority int32
	PathHandling  string
}

// Choice is a setting that is on, off or left to its default.
type Choice uint8

// The values of a Choice.
const (
	Unset Choice = iota
	Yes
	No
)

// ChoiceOf returns the choice for a value that is nil if unset.
func ChoiceOf(value *bool) Choice {
	switch {
	case value == nil:
		return Unset
	case *value:
		return Yes
	default:
		return No
	}
}

// WholeName returns the name that the route had before any split. Its entity groups have that name.
func (s *RouteSpec) WholeName() string { return cmp.Or(s.SplitFrom, s.Name) }

// IsForTLSAlone reports whether the route serves no plain request.
func (s *RouteSpec) IsForTLSAlone() bool {
	return len(s.Protocols) > 0 && !slices.ContainsFunc(s.Protocols, func(protocol string) bool { return !UsesTLS(protocol) })
}

// IsStream reports whether the route carries connections or datagrams, not requests.
func (s *RouteSpec) IsStream() bool {
	_, ok := s.Match.(*StreamMatch)
	return ok
}

// IsGRPC reports whether the route is for gRPC alone. Kong cannot strip the path of such a route.
func (s *RouteSpec) IsGRPC() bool {
	return len(s.Protocols) > 0 && strings.HasPrefix(s.Protocols[0], "grpc")
}

// SettleRoutes returns the routes that go into the config, each with a name of its own and a priority.
// Those are the routes for requests and the streams that win their ports, less the ones whose match Kong has refused.
func (r *Rules) SettleRoutes(traffic Traffic) []*Route {
	streams := r.settleStreams(traffic.Streams)
	routes := make([]*Route, 0, len(traffic.Routes)+len(streams))
	routes = append(append(routes, traffic.Routes...), streams...)
	Prioritize(routes)

	taken := make(map[string]bool, len(routes))
	admitted := routes[:0]
	for _, route := range routes {
		// Dots separate the parts of a name and also occur within them, so two routes can ask for one name.
		if name := freeName(route.Name, "~", taken); name != route.Name {
			route.RouteSpec, route.Stable = new(*route.RouteSpec), false
			route.Name = name
		}
		taken[route.Name] = true
		if err := r.Groups.Admit(route.Owner.Group(RouteEntities, route.Name)); err != nil {
			r.Report.Brokenf(route.Owner, "route %s is left out: %w", route.Name, err)
			continue
		}
		admitted = append(admitted, route)
	}
	return admitted
}

// freeName returns the wanted name, with a number added if it is taken.
func freeName[V any](wanted, separator string, taken map[string]V) string {
	name := wanted
	for n := 2; ; n++ {
		if _, ok := taken[name]; !ok {
			return name
		}
		name = wanted + separator + strconv.Itoa(n)
	}
}
