package translate

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/refgate/refgate/internal/object"
)

// draft is a route for a traditional flavor, on which one route can have many hosts and paths.
type draft struct {
	*route
	match match
	// source names the match that it came from.
	source [2]int
}

// draftTraditionalRoute adds a hostname to the route of a match.
func (t *translator) draftTraditionalRoute(out requestRoute, m requestMatch) {
	entity, _ := t.requestEntity(out, fmt.Sprintf("%s.%d.%d", out.of.plan.prefix, out.rule.index, m.index))
	d := &draft{route: out.route(entity, m, ""), match: m.traditional(&out.of.plan.settings), source: [2]int{out.rule.index, m.index}}
	if !slices.ContainsFunc(entity.Protocols, func(p *string) bool { return *p == "https" || *p == "grpcs" }) {
		d.match.snis = nil // Kong refuses them without TLS.
	}
	if out.at.host != "" {
		d.match.hosts = []string{out.at.host}
	}
	t.adviseOfTie(out, m, d.match)
	for _, other := range slices.Backward(out.of.drafts) {
		if other.source != d.source {
			break
		}
		if (other.match.hosts == nil) == (d.match.hosts == nil) && other.behavesLike(d) {
			other.match.hosts = union(other.match.hosts, d.match.hosts)
			return
		}
	}
	out.of.drafts = append(out.of.drafts, d)
}

// draftKey is equal for matches that a traditional router cannot tell apart.
type draftKey struct {
	host string
	path pathMatch
	rest string
}

// adviseOfTie tells both rules when they have the same match. The specification gives it to the earlier, and Kong to either.
func (t *translator) adviseOfTie(out requestRoute, m requestMatch, conditions match) {
	key := draftKey{host: out.at.host, path: m.path}
	if len(conditions.methods)+len(conditions.headers)+len(conditions.snis) > 0 {
		key.rest = fmt.Sprint(conditions.methods, conditions.headers, conditions.snis)
	}
	const effect = "and the router flavor %s chooses between them by neither age nor scheme: that takes expressions"
	switch first, taken := t.gateways.drafted[key]; {
	case !taken:
		t.gateways.drafted[key] = out
	case first.rule != out.rule:
		t.advise(out.of.Object, "%s has the same match as an earlier rule of %s, "+effect, out.rule, rival(first.of.Object, out.of.Object), t.Kong.Flavor)
		if first.of != out.of {
			t.advise(first.of.Object, "%s has the same match as a newer route, "+effect, first.rule, t.Kong.Flavor)
		}
	}
}

// addDrafts merges the matches that differ only by path under the name of the first, as KIC does for an HTTPRoute.
func (t *translator) addDrafts(r *gatewayRoute) {
	var merged []*draft
	for _, d := range r.drafts {
		i := slices.IndexFunc(merged, func(other *draft) bool { return slices.Equal(other.match.hosts, d.match.hosts) && other.behavesLike(d) })
		if i < 0 || r.ID.Kind == object.GRPCRoute {
			merged = append(merged, d)
		} else {
			merged[i].match.paths = union(merged[i].match.paths, d.match.paths)
		}
	}
	for _, d := range merged {
		// A prefix is written with a regex for the bare path, which an exact match has to beat.
		if !slices.ContainsFunc(d.match.paths, func(p pathMatch) bool { return p.kind != exactPath }) {
			d.entity.RegexPriority = cmp.Or(r.plan.settings.RegexPriority, new(1))
		}
		d.match.applyTo(d.entity, t.Kong.Flavor)
		t.addRoute(d.route)
	}
}

// behavesLike reports whether two drafts of one object differ at most by hosts and paths.
func (d *draft) behavesLike(other *draft) bool {
	traits := func(d *draft) []any {
		e := d.entity
		return []any{d.match.methods, d.match.headers, e.Protocols, e.HTTPSRedirectStatusCode, e.Tags, d.generated}
	}
	return d.service == other.service && d.closed == other.closed && d.closedStatus == other.closedStatus &&
		slices.Equal(d.mentions, other.mentions) && reflect.DeepEqual(traits(d), traits(other))
}

func union[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
