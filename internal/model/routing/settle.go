package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// unit is the entries that a route has in a layer. They are lifted together if they can be, which keeps the route whole.
type unit struct{ nodes []*node }

// node is a disturbed entry, with those that it must beat.
type node struct {
	*entry
	unit   *unit
	losers []*entry
	// settled means that its standing is good for its winners to go by.
	settled bool
}

// settleAll lifts the disturbed entries. Routes that each have to beat the other somewhere cannot all stay whole.
func (l *layer) settleAll() {
	losingUnits := func(u *unit) (losers []*unit) {
		for _, n := range u.nodes {
			for _, loser := range l.unsettledLosers(n) {
				losers = append(losers, loser.unit)
			}
		}
		return losers
	}
	for _, component := range components(l.units, losingUnits) {
		l.settleUnits(component)
	}
	for _, n := range l.disturbed {
		n.route.isLifted = n.route.isLifted || n.isLifted()
	}
	l.shortlists.forgetLeaders()
}

func (l *layer) settleUnits(units []*unit) {
	var nodes []*node
	for _, u := range units {
		nodes = append(nodes, u.nodes...)
	}
	for _, cycle := range components(nodes, l.unsettledLosers) {
		// Only the contests that are left to Kong can make a cycle. Going by the order gives up one of those.
		slices.SortFunc(cycle, lastFirst)
		for _, n := range cycle {
			l.settle(n)
		}
	}
	if len(units) == 1 {
		l.keepWhole(units[0])
	}
}

func lastFirst(a, b *node) int {
	place := func(n *node) uint { return bitIf(n.isChallenge, 2) | bitIf(n.ordering == model.BySpecification, 1) }
	if place(a) != place(b) {
		return firstIf(place(a) < place(b))
	}
	return compare(b.entry, a.entry)
}

func (l *layer) unsettledLosers(n *node) (losers []*node) {
	for _, loser := range n.losers {
		if other := l.nodes[loser]; other != nil && !other.settled {
			losers = append(losers, other)
		}
	}
	return losers
}

// settle lifts an entry over its losers. Under traditional_compatible, a lift over one can undo that over another.
func (l *layer) settle(n *node) {
	for lifted := true; lifted; {
		lifted = false
		for _, loser := range n.losers {
			if l.prevails(n.entry, loser) || !l.isSettled(loser) || !l.mayMeet(n.entry, loser) {
				continue
			}
			for _, rival := range loser.withCopies() {
				lifted = mayBothHold(n.conditions, rival.conditions) && l.overtake(n.entry, rival) || lifted
			}
		}
	}
	n.settled = true
}

func (l *layer) isSettled(e *entry) bool {
	n := l.nodes[e]
	return n == nil || n.settled
}

// keepWhole gives all entries of a route the highest standing that any needs, unless that makes one lose.
func (l *layer) keepWhole(u *unit) {
	if !slices.ContainsFunc(u.nodes, (*node).isLifted) {
		return
	}
	var (
		own      []standing
		wins     []contest
		level    = u.nodes[0].level
		promoted = map[int32]bool{}
	)
	for _, n := range u.nodes {
		own, level = append(own, n.standing), max(level, n.level)
		promoted[n.pathIndex] = promoted[n.pathIndex] || n.promoted
		for _, loser := range n.losers {
			if l.prevails(n.entry, loser) {
				wins = append(wins, contest{first: n.entry, second: loser})
			}
		}
	}
	for _, n := range u.nodes {
		n.level, n.promoted = level, promoted[n.pathIndex]
	}
	isLost := func(c contest) bool { return !l.prevails(c.first, c.second) }
	if !slices.ContainsFunc(wins, isLost) {
		return
	}
	// Two of its routers try the paths of one route in the order of their list.
	r := u.nodes[0].route
	if !r.sortsPaths {
		r.sortsPaths = true
		if !slices.ContainsFunc(wins, isLost) {
			return
		}
		r.sortsPaths = false
	}
	for i, n := range u.nodes {
		n.standing = own[i]
	}
}
