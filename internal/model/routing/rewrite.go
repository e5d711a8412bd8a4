package routing

import (
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// rewrite returns the routes, with each that has changed replaced by its parts.
func rewrite(t *table, routes []*model.Route) []*model.Route {
	ordered, next := make([]*model.Route, 0, len(routes)), 0
	for i := range t.routes {
		if r := &t.routes[i]; t.isChanged(r) {
			s := splitter{table: t, route: r, conditions: map[string]*model.Conditions{}}
			ordered = append(append(ordered, routes[next:r.index]...), s.split()...)
			next = r.index + 1
		}
	}
	return append(ordered, routes[next:]...)
}

// part is a route in Kong. It has each of its paths on each of its hosts.
type part struct {
	rank  partRank
	hosts []string
	paths []model.Path
}

// partRank is what all the entries of a part must have in common.
type partRank struct {
	level          int64
	exactHostsOnly bool
	// conditions is a text that is equal for equal ones. It is empty for the route's own.
	conditions string
}

// splitter writes one route as its entries now stand.
type splitter struct {
	*table
	route *route
	// conditions are by their text in a partRank.
	conditions map[string]*model.Conditions
}

// split returns the fewest routes that give each entry its standing. The one with the route's first host and path keeps the name.
func (s splitter) split() (routes []*model.Route) {
	var parts []*part
	for onHost := range slices.Chunk(s.route.entries, len(s.route.match.Paths)) {
		for _, p := range s.partsOfHost(onHost) {
			i := slices.IndexFunc(parts, func(other *part) bool { return other.rank == p.rank && slices.Equal(other.paths, p.paths) })
			if i < 0 {
				parts = append(parts, p)
			} else {
				parts[i].hosts = append(parts[i].hosts, p.hosts...)
			}
		}
	}
	for i, p := range parts {
		routes = append(routes, s.routeOf(p, i > 0))
	}
	return routes
}

// partsOfHost groups the entries that a route has on one host, and their copies, by rank.
func (s splitter) partsOfHost(entries []entry) (parts []*part) {
	members := map[*part][]*entry{}
	for i := range entries {
		for _, e := range entries[i].withCopies() {
			rank := partRank{level: e.level, exactHostsOnly: e.exactHostsOnly}
			if e != &entries[i] {
				rank.conditions = fmt.Sprint(*e.conditions)
			}
			s.conditions[rank.conditions] = e.conditions
			anyLevelDoes := s.flavor != kong.Expressions && !e.hasRegex()
			fits := func(p *part) bool { return p.rank == rank || anyLevelDoes && p.rank.conditions == rank.conditions }
			at := slices.IndexFunc(parts, fits)
			if at < 0 {
				at, parts = len(parts), append(parts, &part{rank: rank})
			}
			members[parts[at]] = append(members[parts[at]], e)
		}
	}
	for _, p := range parts {
		if name := entries[0].hostAsWritten(); name != "" {
			p.hosts = []string{name}
		}
		if s.route.sortsPaths {
			slices.SortFunc(members[p], compare)
		}
		for _, e := range members[p] {
			path := *e.path
			path.Promoted, path.Marked = e.promoted, e.hasRegex() && s.shortlists.isMarked(e.path)
			p.paths = append(p.paths, path)
		}
	}
	return parts
}

func (s splitter) routeOf(p *part, isFurther bool) *model.Route {
	r := s.route
	written := *r.Route
	if s.flavor == kong.Expressions {
		written.Priority = uint64(p.rank.level)
		if !isFurther && slices.Equal(p.hosts, r.match.Hosts) && slices.Equal(p.paths, r.match.Paths) {
			return &written
		}
	}
	match := &model.RequestMatch{Hosts: p.hosts, Paths: p.paths, Scheme: r.match.Scheme}
	match.SetConditions(*s.conditions[p.rank.conditions])
	written.RouteSpec, written.Stable = new(*r.RouteSpec), false
	written.Match = match
	if s.flavor != kong.Expressions {
		written.Handling.RegexPriority = int32(p.rank.level)
	}
	if isFurther {
		// No other part has this host, path and conditions, and the name outlasts a change of rank.
		host, path := p.hosts[:min(len(p.hosts), 1)], p.paths[0]
		identity := fmt.Sprint(host, path.Kind, path.Capture, path.Value, p.rank.conditions)
		written.SplitFrom, written.Name = r.Name, model.PartName(r.Name, identity)
		if p.rank.conditions != "" {
			written.Name = model.CopyName(r.Name, identity)
		}
	}
	return &written
}
