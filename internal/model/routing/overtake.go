package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

const (
	// maxCopies is the most copies that one entry gets. Each set of conditions among its losers may take one.
	maxCopies = 8
	// maxCopiesCaused is the most that the routes of one namespace can make others need.
	// One route for every host, with a method and a header, would otherwise double the config.
	maxCopiesCaused = 1000
)

// overtake lifts an entry, or a copy of it, over one rival. It reports whether it changed anything.
func (t *table) overtake(e, rival *entry) bool {
	champion, changed := championOf(t.router, e, rival), false
	if champion == nil {
		champion = t.raiseOrCopy(t.router, e, rival)
		changed = champion != nil
	}
	if champion == nil {
		return false
	}
	if blocker := t.shortlists.blocker(champion, rival); blocker != nil {
		if leader := t.raiseOrCopy(indexOrder{}, e, blocker); leader != nil {
			t.shortlists.offerLeader(leader)
			changed = changed || t.shortlists.blocker(champion, rival) == nil
		}
	}
	return changed
}

// raiseOrCopy returns the entry if a higher standing makes it beat the rival. Failing
// that it returns a copy which has the rival's conditions too, and failing that, nil.
func (t *table) raiseOrCopy(r router, e, rival *entry) *entry {
	if t.raise(r, e, rival) {
		return e
	}
	if t.flavor != kong.Traditional { // Under the others, a copy could do nothing that a level cannot.
		return nil
	}
	conditions := borrow(e.conditions, rival.conditions)
	isAlike := func(other *entry) bool {
		return implies(conditions, other.conditions) && implies(other.conditions, conditions)
	}
	if i := slices.IndexFunc(e.copies, isAlike); i >= 0 {
		if t.raise(r, e.copies[i], rival) {
			return e.copies[i]
		}
		return nil
	}
	cause := rival.route.Owner.ID.Namespace
	if isAlike(e) || !e.route.mayHave(conditions) || len(e.copies) == maxCopies || t.copiesCaused[cause] == maxCopiesCaused {
		return nil
	}
	copied := new(*e)
	copied.conditions, copied.copies = conditions, nil
	if !t.raise(r, copied, rival) {
		return nil
	}
	e.copies = append(e.copies, copied)
	t.copiesCaused[cause]++
	t.shortlists.mark(e.path)
	return copied
}

// mayHave reports whether Kong accepts the conditions on a route. It refuses methods for gRPC, and server names without TLS.
func (r *route) mayHave(c *model.Conditions) bool {
	hasTLS := len(r.Protocols) == 0 || slices.ContainsFunc(r.Protocols, model.UsesTLS)
	return (len(c.SNIs) == 0 || hasTLS) && (len(c.Methods) == 0 || !r.IsGRPC())
}

// raise gives an entry the lowest standing at which it beats a rival, and reports whether there is one. It promotes only if it must.
func (t *table) raise(r router, e, rival *entry) bool {
	if r.beats(e, rival) {
		return true
	}
	before, levels := e.standing, r.levelsAbove(e, rival)
	for _, promoted := range []bool{before.promoted, before.promoted || e.hasPrefix()} {
		for _, level := range levels {
			e.level, e.promoted = max(level, before.level), promoted
			if !r.beats(e, rival) {
				continue
			}
			if promoted { // It must not read the same as a prefix.
				t.shortlists.mark(e.path)
			}
			return true
		}
	}
	e.standing = before
	return false
}
