package routing

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// The reasons that are no part of the order.
const (
	ByChallenge  Reason = "it is an ACME challenge"
	ByKongsOrder Reason = "Kong's own order puts it first, which is kept for regexes and for the annotations that act on that order"
	BySchemes    Reason = "Kong's own order puts it first, and this router cannot choose by scheme"
	AgainstOrder Reason = "Kong's own order puts it first, although it should come second"
)

// Candidate is one host and path of a route.
type Candidate struct {
	Route *model.Route
	// Host is as the route has it, and is empty for every host.
	Host string
	Path model.Path
	// Conditions are those that the rule asks for. The route may be a copy that has more.
	Conditions model.Conditions
}

// Loser matches a request, and does not get it.
type Loser struct {
	Candidate
	// Reason says what the winner has over it.
	Reason Reason
	// MayWin means that Kong's choice between the two cannot be foretold: it may depend on IDs, or on the routes of other hosts.
	MayWin bool
}

// Miss is for a request's host, and does not match it.
type Miss struct {
	Candidate
	Mismatch Mismatch
}

// Verdict says which route takes a request.
type Verdict struct {
	// Winner is nil if no route matches.
	Winner *Candidate
	// Equals are the names of other parts and copies of the winner's route that Kong may choose, to the same effect.
	Equals []string
	// Losers and Misses are in the order. Of the parts and copies of a route, they have one for each host and path.
	Losers []Loser
	Misses []Miss
}

// Lookup says what Kong's router does with a request, given the routes of a model. It looks only at those with a [model.RequestMatch].
func Lookup(routes []*model.Route, flavor kong.Flavor, request Request) Verdict {
	t := newTable(routes, flavor, &Memo{})
	first := firstCategory(t, &request)
	mismatchOf := func(e *entry) Mismatch {
		found := t.mismatch(e, &request)
		if found == "" && comesBefore(e.kinds(), first) {
			return OtherServerName
		}
		return found
	}
	var matching, missing []*entry
	for i := range t.routes {
		for j := range t.routes[i].entries {
			switch e := &t.routes[i].entries[j]; mismatchOf(e) {
			case "":
				matching = append(matching, e)
			case OtherHost:
			default:
				missing = append(missing, e)
			}
		}
	}

	var verdict Verdict
	for _, e := range originals(missing) {
		if !slices.ContainsFunc(matching, e.hasSameOrigin) {
			verdict.Misses = append(verdict.Misses, Miss{Candidate: e.candidate(), Mismatch: mismatchOf(e)})
		}
	}
	if len(matching) == 0 {
		return verdict
	}

	winner, possible := t.choose(matching, request.Path)
	verdict.Winner = new(winner.candidate())
	all := originals(matching)
	original := all[slices.IndexFunc(all, winner.hasSameOrigin)]
	verdict.Winner.Conditions = *original.conditions
	for _, e := range possible {
		if name := e.route.Name; name != winner.route.Name && areInterchangeable(winner, e) && !slices.Contains(verdict.Equals, name) {
			verdict.Equals = append(verdict.Equals, name)
		}
	}
	for _, e := range all {
		isOwnOnAnotherHost := e.route.WholeName() == winner.route.WholeName() && e.path.Position == winner.path.Position
		if !isOwnOnAnotherHost {
			mayWin := slices.ContainsFunc(possible, e.hasSameOrigin) && !areInterchangeable(winner, e)
			verdict.Losers = append(verdict.Losers, Loser{Candidate: e.candidate(), Reason: t.reason(original, e), MayWin: mayWin})
		}
	}
	return verdict
}

// firstCategory returns the kinds of condition at which the traditional router starts to search, or 0 if it searches all routes.
// They are those that the request satisfies in any route at all, provided that some route has just those kinds.
//
// That matters only for a plain request. It passes the test of a server name, but may never get to the routes that have one.
func firstCategory(t *table, r *Request) uint {
	if t.flavor != kong.Traditional || r.TLS {
		return 0
	}
	kinds, categories := uint(kindPath), map[uint]bool{}
	for i := range t.routes {
		for j := range t.routes[i].entries {
			e := &t.routes[i].entries[j]
			categories[e.kinds()] = true
			kinds |= bitIf(e.hasHosts && matchesHost(e.hostAsWritten(), r.Host), kindHost) |
				bitIf(slices.ContainsFunc(e.conditions.Headers, r.hasHeader), kindHeader) |
				bitIf(slices.Contains(e.conditions.Methods, r.Method), kindMethod)
		}
	}
	return bitIf(categories[kinds], kinds)
}

// comesBefore reports whether a search that starts at one category leaves out another.
func comesBefore(kinds, first uint) bool {
	return first != 0 && cmp.Or(bits.OnesCount(kinds)-bits.OnesCount(first), cmp.Compare(kinds, first)) > 0
}

// choose returns the entries that no other is sure to beat for a path, and the likeliest of them.
func (t *table) choose(matching []*entry, path string) (winner *entry, possible []*entry) {
	slices.SortFunc(matching, compare)
	pieces := make(map[*entry]*entry, len(matching))
	for _, e := range matching {
		pieces[e] = t.pieceFor(e, path)
	}
	for _, e := range matching {
		isBeaten := slices.ContainsFunc(matching, func(other *entry) bool {
			return other != e && t.isSure(pieces[other], pieces[e])
		})
		if !isBeaten {
			possible = append(possible, e)
		}
	}
	for _, e := range possible {
		if winner == nil || t.router.isStronger(pieces[e], pieces[winner]) {
			winner = e
		}
	}
	return winner, possible
}

// pieceFor cuts an entry down to the piece that matches a path.
func (t *table) pieceFor(e *entry, path string) *entry {
	var list [2]piece
	if t.flavor == kong.Expressions || len(e.pieces(&list)) == 1 {
		return e
	}
	cut := *e
	cut.path = new(*e.path)
	cut.path.Kind = model.ExactPath
	if path != e.path.Value {
		cut.path.Kind, cut.path.Value = model.BytePath, e.path.Value+"/"
	}
	cut.kind, cut.stem = cut.path.Kind, cut.path.Value
	return &cut
}

func (t *table) reason(winner, loser *entry) Reason {
	c, _ := t.contestOf(winner, loser)
	order, reason := compareWithReason(winner, loser)
	switch {
	case winner.route == loser.route && order < 0, loser.coveredBy == winner:
		return reason
	case winner.ordering == model.ByScheme, loser.ordering == model.ByScheme, haveOppositeSchemes(winner, loser) && !c.binding:
		return BySchemes
	case !c.binding:
		return ByKongsOrder
	case c.first != winner:
		return AgainstOrder
	case winner.isChallenge && loser.ordering != model.BySpecification && winner.host == loser.host:
		return ByChallenge
	default:
		return reason
	}
}

// areInterchangeable reports whether two entries treat a request alike, being of one route and stripping the same.
func areInterchangeable(a, b *entry) bool {
	return a.route.WholeName() == b.route.WholeName() && (!usesMatchedPath(a, b) || a.path.SameAs(*b.path))
}

// hasSameOrigin reports whether two entries are one, or one is a copy of the other.
func (e *entry) hasSameOrigin(other *entry) bool {
	return e.route.WholeName() == other.route.WholeName() && e.path.Position == other.path.Position &&
		e.hostAsWritten() == other.hostAsWritten()
}

// originals leaves out the copies of entries that are in the list, and sorts it in the order.
func originals(entries []*entry) (kept []*entry) {
	type origin struct {
		route, host string
		position    model.Position
	}
	byOrigin := map[origin]int{}
	for _, e := range entries {
		key := origin{e.route.WholeName(), e.hostAsWritten(), e.path.Position}
		switch i, seen := byOrigin[key]; {
		case !seen:
			byOrigin[key] = len(kept)
			kept = append(kept, e)
		case implies(kept[i].conditions, e.conditions):
			kept[i] = e
		}
	}
	slices.SortFunc(kept, compare)
	return kept
}

func (e *entry) candidate() Candidate {
	return Candidate{Route: e.route.Route, Host: e.hostAsWritten(), Path: *e.path, Conditions: *e.conditions}
}
