package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// lift raises entries until Kong decides every binding contest as the order does, as far as it can
// be made to. It returns the entries that have a contest which is worth a closer look.
//
// A lift makes work only for the entries that go before the lifted one. So it goes up from the
// last: layer by layer from the broadest hosts, and within a layer from the losers to the winners.
func lift(t *table) (notable []*entry) {
	for hosts := t.hosts; len(hosts) > 0; {
		size := slices.IndexFunc(hosts, func(h *host) bool { return layerOf(h.name) != layerOf(hosts[0].name) })
		if size < 0 {
			size = len(hosts)
		}
		l := layer{table: t, hosts: hosts[:size], nodes: map[*entry]*node{}, runsBelow: map[*run]bool{}}
		l.survey()
		l.link()
		l.settleAll()
		notable, hosts = append(notable, l.notable...), hosts[size:]
	}
	t.markDecoys(notable)
	return notable
}

// survey returns the same entries as lift, and lifts none.
func survey(t *table) (notable []*entry) {
	l := layer{table: t, hosts: t.hosts, nodes: map[*entry]*node{}}
	l.survey()
	return l.notable
}

// layer is the work on hosts that are equally specific. The broader ones are settled.
type layer struct {
	*table
	hosts   []*host
	notable []*entry

	// disturbed are the entries that may have to be lifted. For all others, Kong's own order is right whatever becomes of these.
	disturbed []*node
	nodes     map[*entry]*node
	// runsBelow has the runs whose descendants are all disturbed.
	runsBelow map[*run]bool
	units     []*unit
}

// survey goes through all contests, and disturbs the entries that lose one which they must win. Most configs have none.
func (l *layer) survey() {
	s := search{table: l.table}
	s.crowded = l.note
	s.found = func(c contest) {
		if c.first.route == c.second.route && c.first.host != c.second.host {
			return // A route that stays whole has the same paths on each host.
		}
		if c.binding && l.prevails(c.first, c.second) {
			if !l.isRoutine(c) {
				l.note(s.entry)
			}
			return
		}
		l.note(s.entry)
		if !c.binding && !c.first.isLifted() && !c.second.isLifted() {
			return
		}
		if winner, loser, ok := l.duty(c); ok && winner.host == s.entry.host && !l.prevails(winner, loser) && l.mayMeet(winner, loser) {
			l.disturb(winner)
		}
	}
	for _, h := range l.hosts {
		for _, e := range h.entries {
			s.contests(e)
			if e.isChallenge || overflows(e, l.flavor) {
				l.note(e)
			}
			if e.route.spansLayers && e.route.isLifted {
				l.disturb(e)
			}
		}
	}
}

// isRoutine reports whether a binding contest that goes the right way needs neither a finding nor a mark.
func (l *layer) isRoutine(c contest) bool {
	isHarmless := isException(c.first, c.second) || c.first.host != c.second.host && !hasPlugins(c.second.route)
	return isHarmless && !l.needsSpecialCheck(c) && !l.shortlists.mayDecide(c.first, c.second)
}

func (l *layer) note(e *entry) {
	if !e.isNotable {
		e.isNotable = true
		l.notable = append(l.notable, e)
	}
}

// duty says which entry must beat which, if any. A contest that is left to Kong must go as it would without any lift.
func (l *layer) duty(c contest) (winner, loser *entry, ok bool) {
	switch {
	case c.binding, l.router.beats(c.first.asWritten(), c.second.asWritten()):
		return c.first, c.second, true
	case l.router.beats(c.second.asWritten(), c.first.asWritten()):
		return c.second, c.first, true
	default:
		return nil, nil, false
	}
}

// disturb returns the node of an entry. A route is lifted as a whole, so it makes one for each that the route has in the layer.
func (l *layer) disturb(e *entry) *node {
	if l.nodes[e] != nil {
		return l.nodes[e]
	}
	u := &unit{}
	l.units = append(l.units, u)
	for i := range e.route.entries {
		if sibling := &e.route.entries[i]; layerOf(sibling.host.name) == layerOf(e.host.name) {
			n := &node{entry: sibling, unit: u}
			l.nodes[sibling], l.disturbed, u.nodes = n, append(l.disturbed, n), append(u.nodes, n)
			l.note(sibling)
		}
	}
	return l.nodes[e]
}

// link gives each disturbed entry its losers, and disturbs its winners in turn.
func (l *layer) link() {
	s := search{table: l.table, inWholeRun: true}
	s.found = func(c contest) {
		winner, loser, ok := l.duty(c)
		if !ok || winner.host != s.entry.host {
			return
		}
		n := l.disturb(winner)
		if winner == s.entry || winner.run != loser.run && loser.coveredBy == nil { // Within a run, each meets the other.
			n.losers = append(n.losers, loser)
		}
	}
	for i := 0; i < len(l.disturbed); i++ {
		e := l.disturbed[i].entry
		// The traditional routers rank a route with a wildcard below all that have none, so its exact hosts are taken out.
		e.exactHostsOnly = l.flavor != kong.Expressions && layerOf(e.host.name) == exactLayer
		s.contests(e)
		if e.run != nil && e.kind != model.ExactPath && !l.runsBelow[e.run] {
			l.runsBelow[e.run] = true
			_, below := e.host.around(e.stem)
			for _, other := range below {
				l.disturb(other)
			}
		}
	}
	for _, h := range l.hosts {
		for _, e := range h.covered {
			if n := l.nodes[e.coveredBy]; n != nil {
				n.losers = append(n.losers, e)
			}
		}
	}
}

// markDecoys goes on until no path is marked, because marking a winner parts it from the losers that had its text.
func (t *table) markDecoys(notable []*entry) {
	for marked := t.shortlists != nil; marked; {
		marked = false
		s := search{table: t, found: func(c contest) {
			if !c.binding {
				return
			}
			for _, path := range t.shortlists.decoys(t.patterns, c.first, c.second) {
				t.shortlists.mark(path)
				marked = true
			}
		}}
		for _, e := range slices.Backward(notable) {
			s.contests(e)
		}
	}
}
