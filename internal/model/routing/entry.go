package routing

import (
	"fmt"
	"strings"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// route is a route for requests, taken apart.
type route struct {
	*model.Route
	match   *model.RequestMatch
	entries []entry
	// written is the standing that the route came with.
	written standing
	// selector is nil if the route has none.
	selector *selector
	// index is its place among all the routes of the config.
	index int
	// spansLayers means that one of its hosts is more specific than another.
	spansLayers bool
	// isLifted means that one of its entries is, in a layer that has been settled.
	isLifted bool
	// sortsPaths means that its paths are to be listed in their order of precedence.
	sortsPaths bool
}

// standing is the part of an entry's rank in Kong that can be changed without changing what it matches.
type standing struct {
	// level is the priority under the expressions router, and the regex priority under the others.
	level int64
	// promoted means that a prefix is written as a regex.
	promoted bool
	// exactHostsOnly means that the entry's route in Kong has hosts, and no wildcard among them.
	exactHostsOnly bool
}

// entry is one path of a route on one of its hosts.
type entry struct {
	route *route
	host  *host
	// run is nil if the entry is covered.
	run  *run
	path *model.Path
	// conditions is noConditions for most entries.
	conditions *model.Conditions
	// stem is the text that each matching path starts with.
	stem string
	standing
	// copies have further conditions, and take the requests that the entry itself cannot win.
	copies []*entry
	// pattern is nil until a pattern has to be run.
	pattern *pattern
	// coveredBy, if set, matches every request that the entry does, and goes first.
	coveredBy *entry

	// hostIndex and pathIndex are the entry's places in the lists of its route, and runIndex that in its run.
	hostIndex, pathIndex, runIndex int32
	// isNotable means that the entry is among those that [lift] returns.
	isNotable bool
	traits
}

// traits follow from an entry's route and path. Having them at hand saves most of the time, which goes into reading memory.
type traits struct {
	kind     model.PathKind
	ordering model.Ordering
	scheme   scheme
	// captures means that the path is a prefix which is written as a regex, for a rewrite.
	captures                                bool
	isChallenge, isDefaultBackend, hasHosts bool
}

func traitsOf(e *entry, flavor kong.Flavor) traits {
	precedence, host := e.route.Precedence, e.hostAsWritten()
	t := traits{
		kind: e.path.Kind, ordering: precedence.Ordering, scheme: schemeOf(e.route, flavor), captures: e.path.Capture != model.NoCapture,
		isChallenge:      e.path.IsChallenge() && precedence.Ordering != model.ByScheme,
		isDefaultBackend: precedence.Class == model.LastResort, hasHosts: host != "",
	}
	// The order has no place for a regex, or for a host that ends in a wildcard.
	if t.kind == model.RegexPath || host != e.host.name {
		t.ordering = max(t.ordering, model.ByKong)
	}
	return t
}

func (t traits) isPattern() bool { return model.Path{Kind: t.kind}.IsPattern() }

var noConditions = &model.Conditions{}

// hostAsWritten may end in a wildcard, unlike the name of the entry's host. It is empty for every host.
func (e *entry) hostAsWritten() string {
	if len(e.route.match.Hosts) == 0 {
		return ""
	}
	return e.route.match.Hosts[e.hostIndex]
}

// asWritten returns the entry as it was before any lift.
func (e *entry) asWritten() *entry {
	written := *e
	written.standing, written.copies = e.route.written, nil
	return &written
}

func (e *entry) isLifted() bool { return e.standing != e.route.written || len(e.copies) > 0 }

// withCopies returns the entry and its copies.
func (e *entry) withCopies() []*entry { return append([]*entry{e}, e.copies...) }

// isSimple reports whether the entry's rank depends on its host and path alone.
func (e *entry) isSimple() bool {
	c := e.conditions
	return e.ordering == model.BySpecification && len(c.Methods)+len(c.Headers)+len(c.Query)+len(c.SNIs) == 0
}

// stemOf returns the text that every path which matches starts with.
func stemOf(path *model.Path) string {
	switch path.Kind {
	case model.GRPCMethodPath:
		return "/"
	case model.RegexPath:
		return literalStart(path.Value)
	default:
		return path.Value
	}
}

func hasWildcard(host string) bool { return strings.Contains(host, "*") }

// Field names the part of an object that asks for a path of a route, as in "spec.rules[0].http.paths[2]".
func Field(r *model.Route, path model.Path) string {
	switch at := path.Position; {
	case r.Precedence.Class == model.LastResort:
		return "spec.defaultBackend"
	case r.Owner.ID.Kind == object.Ingress:
		return fmt.Sprintf("spec.rules[%d].http.paths[%d]", at.Rule, at.Item)
	case at.Item > 0:
		return fmt.Sprintf("spec.rules[%d].matches[%d]", at.Rule, at.Item)
	default: // The rule may have no list of matches.
		return fmt.Sprintf("spec.rules[%d]", at.Rule)
	}
}

func (e *entry) field() string { return Field(e.route.Route, *e.path) }
