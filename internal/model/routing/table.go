package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// table has the entries of a config by host and path, so that finding those which overlap takes no search through all.
type table struct {
	flavor kong.Flavor
	router router
	// shortlists is nil unless the flavor is traditional.
	shortlists *shortlists
	patterns   *Memo
	// isFixed means that nothing will be lifted.
	isFixed bool
	routes  []route
	// hosts has the least specific first.
	hosts []*host
	// copiesCaused counts the copies by the namespace of the rival that they are for.
	copiesCaused map[string]int
	// searchSteps counts the work on the patterns of each namespace.
	searchSteps map[string]int
}

func newTable(routes []*model.Route, flavor kong.Flavor, patterns *Memo) *table {
	t := &table{flavor: flavor, router: routerOf(flavor, patterns), patterns: patterns}
	t.fill(routes)
	return t
}

// newFixedTable is for routes that are served as they are.
func newFixedTable(routes []*model.Route, flavor kong.Flavor, patterns *Memo) *table {
	t := &table{flavor: flavor, router: routerOf(flavor, patterns), patterns: patterns, isFixed: true}
	t.fill(routes)
	return t
}

// fill runs with every change, for tens of thousands of routes. So it reads each only once, and allocates in bulk.
func (t *table) fill(routes []*model.Route) {
	const entriesAtOnce = 1024
	t.copiesCaused, t.searchSteps = map[string]int{}, map[string]int{}
	t.routes = make([]route, 0, len(routes))
	hosts, size := newHostList(t.patterns.hosts), 0
	var spare []entry
	for i, r := range routes {
		match, ok := r.Match.(*model.RequestMatch)
		if !ok {
			continue
		}
		count := max(len(match.Hosts), 1) * len(match.Paths)
		if len(spare) < count {
			spare = make([]entry, max(count, min(entriesAtOnce, len(routes)-i)))
		}
		written := writtenStanding(r, match, t.flavor)
		t.routes = append(t.routes, route{Route: r, match: match, index: i, written: written, entries: spare[:count:count]})
		t.routes[len(t.routes)-1].fillEntries(hosts, t.flavor)
		spare, size = spare[count:], size+count
	}
	if t.flavor == kong.Traditional {
		t.shortlists = &shortlists{routes: t.routes}
	}

	t.hosts, t.patterns.hosts = hosts.leastSpecificFirst(size), len(hosts.byName)
	for i := range t.routes {
		for j := range t.routes[i].entries {
			e := &t.routes[i].entries[j]
			e.host.entries = append(e.host.entries, e)
		}
	}
	runs := make([]run, 0, size)
	for _, h := range t.hosts {
		runs = t.findRuns(h, runs)
	}
}

func writtenStanding(r *model.Route, match *model.RequestMatch, flavor kong.Flavor) standing {
	if flavor == kong.Expressions {
		return standing{level: int64(r.Priority)}
	}
	exactHostsOnly := len(match.Hosts) > 0 && !slices.ContainsFunc(match.Hosts, hasWildcard)
	return standing{level: int64(r.Handling.RegexPriority), exactHostsOnly: exactHostsOnly}
}

func (r *route) fillEntries(hosts *hostList, flavor kong.Flavor) {
	conditions := noConditions
	if r.match.HasConditions() {
		conditions = new(r.match.Conditions())
		r.selector = selectorOf(conditions)
	}
	paths := len(r.match.Paths)
	for i := range r.entries {
		e := &r.entries[i]
		e.route, e.conditions, e.standing = r, conditions, r.written
		e.hostIndex, e.pathIndex = int32(i/paths), int32(i%paths)
		e.path = &r.match.Paths[e.pathIndex]
		e.host, e.stem, e.promoted = hosts.count(e.hostAsWritten()), stemOf(e.path), e.path.Promoted
		e.traits = traitsOf(e, flavor)
		r.spansLayers = r.spansLayers || e.hostIndex > 0 && layerOf(e.host.name) != layerOf(r.entries[0].host.name)
	}
}

// isChanged reports whether a route is to be written otherwise than it came.
func (t *table) isChanged(r *route) bool {
	if r.isLifted || r.sortsPaths {
		return true
	}
	return t.shortlists.hasMarks() && slices.ContainsFunc(r.entries, func(e entry) bool { return t.shortlists.isMarked(e.path) })
}
