package routing

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// contest is two entries that a request may match both of.
type contest struct {
	// first is the one that the order puts first.
	first, second *entry
	// binding means that Kong must agree. Otherwise the contest is left to Kong, and must end as it does with KIC.
	binding bool
}

// contestOf returns the contest between two entries whose hosts overlap, if they have one.
func (t *table) contestOf(a, b *entry) (contest, bool) {
	if a.route == b.route && !usesMatchedPath(a, b) || !t.mayOverlap(a, b) {
		return contest{}, false
	}
	if a.host == b.host && a.isChallenge != b.isChallenge {
		if b.isChallenge {
			a, b = b, a
		}
	} else if compare(a, b) > 0 {
		a, b = b, a
	}
	return contest{first: a, second: b, binding: isBinding(a, b)}, true
}

// isException reports whether the taker is a longer path that is cut out of the victim's. That is how most contests go.
// A further slash is not enough: "/admin/" takes all but one path of "/admin".
func isException(taker, victim *entry) bool {
	if victim.isPattern() || len(taker.stem) <= len(victim.stem) {
		return false
	}
	return taker.kind == model.ExactPath || taker.stem[len(victim.stem):] != "/"
}

// usesMatchedPath reports whether it makes a difference to a route which of two of its paths matches.
func usesMatchedPath(a, b *entry) bool {
	return a.route.Handling.StripPath == model.Yes || a.captures || b.captures
}

func isBinding(first, second *entry) bool {
	switch {
	case first.isChallenge:
		return true
	case first.ordering == model.ByScheme, second.ordering != model.BySpecification:
		return false
	case first.scheme == plainOnly && second.scheme == secureOnly: // Lifting it would hand it HTTPS requests.
		return false
	default:
		return first.ordering == model.BySpecification || first.host != second.host
	}
}

// scheme is the requests that an entry is meant for.
type scheme uint8

const (
	bothSchemes scheme = iota
	plainOnly
	secureOnly
)

func schemeOf(r *route, flavor kong.Flavor) scheme {
	switch s := r.match.Scheme; {
	case s == model.PlainOnly, s == model.PlainToUpgrade:
		return plainOnly
	case s == model.SecureOnly, flavor != kong.Expressions && r.IsForTLSAlone():
		return secureOnly
	default:
		return bothSchemes
	}
}

func haveOppositeSchemes(a, b *entry) bool {
	return a.scheme != bothSchemes && b.scheme != bothSchemes && a.scheme != b.scheme
}

// mayOverlap is quick, and says yes if in doubt. It takes a regex for its literal start.
func (t *table) mayOverlap(a, b *entry) bool {
	if len(a.stem) > len(b.stem) {
		a, b = b, a
	}
	rest, continues := strings.CutPrefix(b.stem, a.stem)
	leavesPath := rest != "" && (a.kind == model.ExactPath || a.kind == model.SegmentPath && a.stem != "/" && rest[0] != '/')
	if !continues || leavesPath || !mayBothHold(a.conditions, b.conditions) {
		return false
	}
	return t.flavor != kong.Expressions || !haveOppositeSchemes(a, b) && !excepts(a, b.host) && !excepts(b, a.host)
}

// excepts reports whether an entry leaves a host to another listener.
func excepts(e *entry, h *host) bool {
	return slices.ContainsFunc(e.conditions.ExceptHosts, func(name string) bool { return model.Covers(name, h.name) })
}

// covers reports whether Kong's router finds the outer entry to match every request that the inner one does.
func (t *table) covers(outer, inner *entry) bool {
	coversScheme := t.flavor != kong.Expressions || outer.scheme == bothSchemes || outer.scheme == inner.scheme
	return coversHost(outer, inner) && coversScheme && implies(inner.conditions, outer.conditions) && t.patterns.covers(outer, inner)
}

func coversHost(outer, inner *entry) bool {
	return outer.hostAsWritten() == inner.hostAsWritten() ||
		outer.hostAsWritten() == outer.host.name && model.Covers(outer.host.name, inner.host.name)
}

// supersedes reports whether an entry is to take all the requests of a later one in its run.
func (t *table) supersedes(earlier, later *entry) bool {
	c, ok := t.contestOf(earlier, later)
	if !ok || c.first != earlier || !earlier.path.Covers(*later.path) || !t.covers(earlier, later) {
		return false
	}
	if t.isFixed && !t.isSure(earlier, later) {
		return false
	}
	if earlier.route.IsGRPC() && !later.route.IsGRPC() { // It cannot have a copy with a method, so it may lose where the later need not.
		return false
	}
	// Kong has no order for two that are alike, and so none that anybody can rely on.
	isCopy := earlier.ordering == model.ByKong && later.ordering == model.ByKong && !haveOppositeSchemes(earlier, later) &&
		t.covers(later, earlier) && !t.router.beats(later, earlier)
	return c.binding || isCopy
}

// prevails reports whether Kong is sure to give the winner, or a copy of it, each request that the loser matches too.
func (t *table) prevails(winner, loser *entry) bool {
	if !t.outranks(winner, loser) {
		return false
	}
	for _, copied := range loser.copies {
		if mayBothHold(winner.conditions, copied.conditions) && !t.outranks(winner, copied) {
			return false
		}
	}
	return true
}

// isSure is prevails, and also reckons with the routes that have no part in the contest.
func (t *table) isSure(winner, loser *entry) bool {
	return t.prevails(winner, loser) && len(t.shortlists.decoys(t.patterns, winner, loser)) == 0
}

// outranks is prevails for a loser without its copies.
func (t *table) outranks(winner, loser *entry) bool {
	champion := championOf(t.router, winner, loser)
	return champion != nil && t.shortlists.blocker(champion, loser) == nil
}

// championOf returns the one of an entry and its copies that beats a rival for all the requests that they share, or nil.
func championOf(r router, e, rival *entry) *entry {
	if r.beats(e, rival) {
		return e
	}
	for _, copied := range e.copies {
		if r.beats(copied, rival) && implies(borrow(e.conditions, rival.conditions), copied.conditions) {
			return copied
		}
	}
	return nil
}

// mayMeet is slower than mayOverlap, and also rules out the patterns that have no path in common.
func (t *table) mayMeet(a, b *entry) bool {
	if !a.isPattern() && !b.isPattern() {
		return true
	}
	return !t.commonPath(a, b).impossible
}
