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

func (t *table) fill(routes []*model.Route) {
	flavor, patterns := t.flavor, t.patterns
	t.copiesCaused, t.searchSteps = map[string]int{}, map[string]int{}
	t.routes = make([]route, 0, len(routes))
	size := 0
	for i, r := range routes {
		if match, ok := r.Match.(*model.RequestMatch); ok {
			t.routes = append(t.routes, route{Route: r, match: match, index: i, written: writtenStanding(r, match, flavor)})
			size += entryCount(match)
		}
	}
	if flavor == kong.Traditional {
		t.shortlists = &shortlists{routes: t.routes}
	}

	// Tens of thousands of routes go through here with every change, so all that there is one of for each is allocated in bulk.
	hosts := newHostList(patterns.hosts)
	entries := make([]entry, size)
	for i := range t.routes {
		r := &t.routes[i]
		count := entryCount(r.match)
		r.entries, entries = entries[:count:count], entries[count:]
		r.fillEntries(hosts, flavor)
	}
	t.hosts, patterns.hosts = hosts.leastSpecificFirst(size), len(hosts.byName)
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

func entryCount(match *model.RequestMatch) int { return max(len(match.Hosts), 1) * len(match.Paths) }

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
