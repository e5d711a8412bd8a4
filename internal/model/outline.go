package model

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// Outline says what a route that stands in for an oversized object is to do.
//
// The outline of an object is what it matches, written as briefly as can be, with no backend, plugin or tag of its
// author's. Kong answers it with 503. It keeps the object's requests from falling to a broader route.
type Outline uint8

const (
	// NoOutline is for every other route.
	NoOutline Outline = iota
	// KeptOutline goes into the config wherever another route would get its requests.
	KeptOutline
	// DroppedOutline does not fit either, and its object has no guard.
	DroppedOutline
	// DroppedGuardedOutline does not fit either. The routes of its namespace that would get its requests are closed.
	DroppedGuardedOutline
)

// NewOutline returns one route of an object's outline. The spec needs neither a name nor tags.
func NewOutline(owner Owner, outline Outline, number int, spec RouteSpec) *Route {
	id := owner.ID
	spec.Name = strings.ToLower(string(id.Kind)) + "." + id.Namespace + "." + id.Name + ".oversized." + strconv.Itoa(number)
	spec.Tags = NewTags(id, owner.UID, nil)
	return &Route{RouteSpec: &spec, Owner: owner, Outline: outline, Closed: true}
}

// TrimOutlines returns the routes, with no more of each outline than it takes to keep its requests from the others.
func (r *Rules) TrimOutlines(routes []*Route) []*Route {
	if !slices.ContainsFunc(routes, func(route *Route) bool { return route.Outline != NoOutline }) {
		return routes
	}
	served := indexByHost(routes)
	trimmed := make([]*Route, 0, len(routes))
	for _, route := range routes {
		match, forRequests := route.Match.(*RequestMatch)
		switch {
		case route.Outline == NoOutline, route.Outline == KeptOutline && !forRequests:
			trimmed = append(trimmed, route)
		case route.Outline == KeptOutline:
			for _, part := range served.contestedParts(route, match) {
				m := part.Match.(*RequestMatch)
				r.Meter.ChargeOutline(part.Owner, Memory(RouteMemory+max(len(m.Hosts), 1)*len(m.Paths)*EntryMemory))
				trimmed = append(trimmed, part)
			}
		case route.Outline == DroppedGuardedOutline && forRequests:
			r.closeBroader(route, match, served)
		}
	}
	return trimmed
}

func (r *Rules) closeBroader(outline *Route, match *RequestMatch, served routesByHost) {
	paths := newPathSet(match.Paths)
	for _, host := range hostsOrAny(match) {
		for _, other := range served.on(host) {
			if other.Owner.ID.Namespace == outline.Owner.ID.Namespace && !other.Closed && paths.mayFallTo(other) {
				other.Closed = true
				r.Report.Brokenf(other.Owner, "route %s is closed: it would get the requests of %s, which has a guard and is %w",
					other.Name, outline.Owner, ErrOverBudget)
			}
		}
	}
}

func hostsOrAny(match *RequestMatch) []string {
	if len(match.Hosts) == 0 {
		return []string{""}
	}
	return match.Hosts
}

// routesByHost has the routes for requests that are no outlines, by a hostname that covers each of their hosts.
type routesByHost map[string][]*Route

func indexByHost(routes []*Route) routesByHost {
	index := routesByHost{}
	for _, route := range routes {
		if match, ok := route.Match.(*RequestMatch); ok && route.Outline == NoOutline {
			for _, host := range hostsOrAny(match) {
				name := AsHostname(host)
				index[name] = append(index[name], route)
			}
		}
	}
	return index
}

// on returns the routes whose hosts cover one. A route with a narrower host would have had its requests anyway.
func (index routesByHost) on(host string) (routes []*Route) {
	for _, name := range Covering(AsHostname(host)) {
		routes = append(routes, index[name]...)
	}
	return routes
}

// contestedParts returns an outline without the hosts on which no other route would get its requests,
// and without what the previous version of its object goes on serving.
func (index routesByHost) contestedParts(outline *Route, match *RequestMatch) (parts []*Route) {
	addPart := func(hosts []string, paths []Path) {
		part, spec, partMatch := *outline, *outline.RouteSpec, *match
		partMatch.Hosts, partMatch.Paths = hosts[:min(len(hosts), len(match.Hosts))], paths
		part.RouteSpec, spec.Match = &spec, &partMatch
		if len(parts) > 0 {
			spec.SplitFrom, spec.Name = spec.Name, spec.Name+"~"+ShortHash(hosts[0])
		}
		parts = append(parts, &part)
	}
	all := newPathSet(match.Paths)
	var withAllPaths []string
	for _, host := range hostsOrAny(match) {
		others := index.on(host)
		if !slices.ContainsFunc(others, all.mayFallTo) {
			continue
		}
		switch paths := unservedPaths(outline, host, others); {
		case len(paths) == len(match.Paths):
			withAllPaths = append(withAllPaths, host)
		case slices.ContainsFunc(others, newPathSet(paths).mayFallTo):
			addPart([]string{host}, paths)
		}
	}
	if len(withAllPaths) > 0 {
		addPart(withAllPaths, match.Paths)
	}
	return parts
}

// unservedPaths returns the paths of an outline that its own object has no route for on a host.
func unservedPaths(outline *Route, host string, others []*Route) []Path {
	match := outline.Match.(*RequestMatch)
	paths := match.Paths
	for _, other := range others {
		own := other.Match.(*RequestMatch)
		if other.Owner.ID == outline.Owner.ID && slices.Contains(hostsOrAny(own), host) && asksTheSame(own, match) {
			paths = slices.DeleteFunc(slices.Clone(paths), func(path Path) bool { return slices.ContainsFunc(own.Paths, path.SameAs) })
		}
	}
	return paths
}

func asksTheSame(a, b *RequestMatch) bool {
	x, y := a.Conditions(), b.Conditions()
	return slices.Equal(x.Methods, y.Methods) && reflect.DeepEqual(x.Headers, y.Headers) && reflect.DeepEqual(x.Query, y.Query)
}

// pathSet is some paths, ready to be compared with those of many routes.
type pathSet struct {
	sorted     []string
	hasPattern bool
}

func newPathSet(paths []Path) (set pathSet) {
	for _, path := range paths {
		set.sorted, set.hasPattern = append(set.sorted, path.Value), set.hasPattern || path.IsPattern()
	}
	slices.Sort(set.sorted)
	return set
}

// mayFallTo reports whether a route for requests may have a path that is as broad as one of the set.
func (s pathSet) mayFallTo(other *Route) bool {
	return len(s.sorted) > 0 && slices.ContainsFunc(other.Match.(*RequestMatch).Paths, func(path Path) bool {
		i, _ := slices.BinarySearch(s.sorted, path.Value)
		return s.hasPattern || path.IsPattern() || i < len(s.sorted) && strings.HasPrefix(s.sorted[i], path.Value)
	})
}
