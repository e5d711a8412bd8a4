package gateway

import (
	"cmp"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
)

// traditionalRoute is a route for a traditional router, where one route can have many hosts and paths.
type traditionalRoute struct {
	*model.Route
	match *model.RequestMatch
	// first is the first placement that went into it.
	first *placement
}

// traditionalRoutes merges the placements of each object into the routes that KIC makes of them, with KIC's names.
func traditionalRoutes(in *source.Reader, attached []*attachedRoute) (routes []*model.Route) {
	for _, r := range attached {
		routes = append(routes, r.build(in.Report, func() (own []*model.Route) {
			merged := mergeHosts(in, r.placements)
			if r.ID.Kind == object.HTTPRoute {
				merged = mergePaths(merged)
			}
			for _, t := range merged {
				// A prefix is written with a regex for the bare path, which an exact match has to beat.
				onlyExact := !slices.ContainsFunc(t.match.Paths, func(p model.Path) bool { return p.Kind != model.ExactPath })
				if onlyExact && r.plan.settings.RegexPriority == nil {
					t.Handling.RegexPriority = 1
				}
				own = append(own, t.Route)
			}
			return own
		})...)
	}
	return routes
}

func newTraditionalRoute(in *source.Reader, p *placement) traditionalRoute {
	route, match := p.toRoute(in.Kong, fmt.Sprintf("%s.%d.%d", p.route.plan.prefix, p.rule.index, p.match.index), "")
	c := p.route.plan.conditions(p.match, in.Kong.Flavor)
	if !slices.ContainsFunc(route.Protocols, model.UsesTLS) {
		c.SNIs = nil // Kong refuses them without TLS.
	}
	if p.schemeSNI != "" {
		c.SNIs = []string{p.schemeSNI}
	}
	match.SetConditions(c)
	return traditionalRoute{Route: route, match: match, first: p}
}

// mergeHosts joins each run of placements that come from one match and differ only by hostname.
func mergeHosts(in *source.Reader, placements []*placement) (merged []traditionalRoute) {
next:
	for _, p := range placements {
		if p.dropped {
			continue
		}
		t := newTraditionalRoute(in, p)
		if p.copyOf != nil { // A further host could change the rank that the copy was checked for.
			merged = append(merged, t)
			continue
		}
		for _, other := range slices.Backward(merged) {
			if other.first.rule != p.rule || other.first.match.index != p.match.index {
				break
			}
			bothOrNeitherHaveHosts := (other.match.Hosts == nil) == (t.match.Hosts == nil)
			if bothOrNeitherHaveHosts && slices.EqualFunc(other.match.Paths, t.match.Paths, model.Path.SameAs) && other.behavesLike(t) {
				other.match.Hosts = union(other.match.Hosts, t.match.Hosts)
				continue next
			}
		}
		merged = append(merged, t)
	}
	return merged
}

// mergePaths joins the routes that differ only by path, under the name of the first.
func mergePaths(routes []traditionalRoute) (merged []traditionalRoute) {
	for _, t := range routes {
		i := slices.IndexFunc(merged, func(other traditionalRoute) bool {
			return slices.Equal(other.match.Hosts, t.match.Hosts) && other.behavesLike(t)
		})
		if i < 0 {
			merged = append(merged, t)
			continue
		}
		for _, path := range t.match.Paths {
			merged[i].match.AddPath(path)
		}
	}
	return merged
}

// behavesLike reports whether two routes of one object differ at most by hosts and paths.
func (t traditionalRoute) behavesLike(other traditionalRoute) bool {
	redirectStatus := func(t traditionalRoute) int32 { return cmp.Or(t.Handling.RedirectStatus, http.StatusUpgradeRequired) }
	return t.Backend == other.Backend && t.Closed == other.Closed && t.ClosedStatus == other.ClosedStatus &&
		t.Precedence.Ordering == other.Precedence.Ordering &&
		slices.Equal(t.Protocols, other.Protocols) && redirectStatus(t) == redirectStatus(other) && slices.Equal(t.Tags, other.Tags) &&
		slices.EqualFunc(t.Plugins, other.Plugins, func(a, b model.PluginRef) bool { return a.Name == b.Name }) &&
		reflect.DeepEqual(t.match.Conditions(), other.match.Conditions()) && reflect.DeepEqual(t.Generated, other.Generated)
}
