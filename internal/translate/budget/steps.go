package budget

import (
	"slices"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

const (
	// outlineShare is the part of a limit that the outlines of one namespace may take before they are the first to go.
	outlineShare = 4
	// largeBytes is the least that an object must take to be worth closing for the sake of another's outline.
	largeBytes = 4 << 10
)

// round finds the steps that are open after one attempt.
type round struct {
	*Planner
	Attempt
	// ownErr is for an object of the namespace that has to shrink, and foreignErr for one that it only uses.
	ownErr, foreignErr error
	groups             map[object.ID][]model.EntityGroup
}

func newRound(p *Planner, attempt Attempt) *round {
	r := &round{Planner: p, Attempt: attempt, groups: map[object.ID][]model.EntityGroup{}}
	r.ownErr = attempt.Shortage.err("and its namespace has the largest share")
	r.foreignErr = attempt.Shortage.err("and it is repeated for the routes of the namespace with the largest share")
	for _, group := range attempt.Groups {
		if group.Kind != model.ConsumerPluginEntities && !group.Source.Kind.IsRoute() {
			r.groups[group.Source] = append(r.groups[group.Source], group)
		}
	}
	for id, a := range attempt.Accounts {
		r.groups[id] = append(r.groups[id], a.Groups...)
	}
	return r
}

func (r *round) amount(size model.Size) int64 { return r.Shortage.Resource.of(size) }

// stepsFor returns the mildest kind of step that a namespace has left. The savings of steps of one kind add up.
func (r *round) stepsFor(s *share, need int64) []step {
	outlines := r.collect(s, r.dropOutline)
	if savingOf(outlines) > r.Shortage.Limit/outlineShare {
		return outlines
	}
	growth := r.growthSteps(s, need)
	if len(outlines) > 0 {
		// What is over may be just the outlines. Closing a small route would make room for none, since it gets one itself.
		isSmall := func(s step) bool { return s.saving < r.amount(model.Sent(largeBytes)) }
		hasGuard := func(s step) bool { return s.cut.Outline == model.DroppedGuardedOutline }
		if large := slices.DeleteFunc(slices.Clone(growth), isSmall); len(large) > 0 {
			return large
		}
		if large := slices.DeleteFunc(r.collect(s, r.close), isSmall); len(large) > 0 {
			return large
		}
		if unguarded := slices.DeleteFunc(slices.Clone(outlines), hasGuard); len(unguarded) > 0 {
			return unguarded
		}
	}
	if len(growth) > 0 {
		return growth
	}
	if rest := r.collect(s, r.close); len(rest) > 0 {
		return rest
	}
	return outlines
}

// growthSteps undo either the growth of the objects that are copied, or that of the objects which pay for the
// copies. Taking both would count the copies twice. The newest growth decides, if its kind can save enough.
func (r *round) growthSteps(s *share, need int64) []step {
	copied, forConsumers := r.collect(s, r.undoWeight), r.copiesForConsumers(s)
	copied = slices.DeleteFunc(copied, func(undo step) bool {
		// A namespace that has filled the config must not hold up every edit of another's object that it uses.
		switch id := undo.cut.Owner.ID; {
		case id.Namespace == s.namespace:
			return false
		case id.Kind == object.KongConsumer: // Each adds little, but together they can fill the share of a namespace that did nothing.
			return forConsumers[id.Namespace] < s.size/2
		default:
			return undo.saving < s.size/2
		}
	})
	paying := r.collect(s, r.undoGrowth)
	copiedSaving, payingSaving := savingOf(copied), savingOf(paying)
	switch {
	case copiedSaving+payingSaving < need && copiedSaving < payingSaving:
		// Something that has not grown must go too. Chosen together with the growth, it may leave room for that.
		return append(paying, r.collect(s, r.closeSettled)...)
	case copiedSaving < need || payingSaving < need:
		if copiedSaving >= payingSaving {
			return copied
		}
	case newestFirst(slices.MinFunc(copied, newestFirst), slices.MinFunc(paying, newestFirst)) <= 0:
		return copied
	}
	return paying
}

// copiesForConsumers returns what the plugins take that are repeated for the consumers in a share, by the consumers' namespace.
func (r *round) copiesForConsumers(s *share) map[string]int64 {
	copies := map[string]int64{}
	for _, a := range s.accounts {
		if id := a.Owner.ID; id.Kind == object.KongConsumer {
			copies[id.Namespace] += r.amount(a.Copies)
		}
	}
	return copies
}

// collect returns the steps that a function finds for the accounts of a share. The function completes the
// object's present cut, and returns what that saves. A step that saves nothing is none.
func (r *round) collect(s *share, find func(*model.Account, *Cut) (saving int64)) (steps []step) {
	for _, a := range s.accounts {
		id := a.Owner.ID
		cut := r.Cuts[id]
		cut.Owner, cut.Namespace, cut.Err = a.Owner, s.namespace, r.ownErr
		if id.Namespace != s.namespace {
			cut.Err = r.foreignErr
		}
		if saving := find(a, &cut); saving > 0 {
			_, standing := r.Standing[id]
			steps = append(steps, step{cut: cut, saving: saving, standing: standing, edition: graph.EditionOf(r.Graph, id)})
		}
	}
	return steps
}

// undoGrowth is for an object that takes more than it did. A route counts only if it has been edited, or is waiting already.
func (r *round) undoGrowth(a *model.Account, cut *Cut) int64 {
	id := a.Owner.ID
	_, isCut := r.Cuts[id]
	_, standing := r.Standing[id]
	before := r.Before[id]
	growth := r.amount(a.Own) - r.amount(before.Own)
	isEdited := before.Revision != graph.EditionOf(r.Graph, id).Revision
	switch {
	case isCut || growth <= 0 || id.Namespace != cut.Namespace || id.Kind.IsRoute() && !isEdited && !standing:
		return 0
	case !r.holdBack(cut, before):
		return r.close(a, cut)
	case id.Kind.IsRoute():
		cut.Outline = model.KeptOutline
	}
	return growth
}

// undoWeight is for a plugin, Service or consumer that adds more to each copy than it did.
func (r *round) undoWeight(a *model.Account, cut *Cut) int64 {
	id := a.Owner.ID
	before, wasServed := r.Before[id]
	if _, isCut := r.Cuts[id]; isCut || a.Weight <= before.Weight && a.Targets <= before.Targets {
		return 0
	}
	copies := r.amount(a.Copies)
	growth := copies - r.amount(before.Copies)
	switch id.Kind {
	case object.KongPlugin, object.KongClusterPlugin:
		// Without a previous version a guard would close all its routes, where closing the newest may do.
		if len(r.Graph.LastGood(id)) == 0 && (wasServed || isGuard(r.Graph.Object(id))) || !r.setAside(cut) {
			return 0
		}
		return int64(float64(copies) * float64(a.Weight-before.Weight) / float64(a.Weight))
	case object.KongConsumer:
		if r.holdBack(cut, before) {
			return growth
		}
		if r.setAside(cut) {
			return copies + r.amount(a.Own)
		}
	case object.Service:
		if a.Weight > before.Weight && r.holdBack(cut, before) {
			return growth
		}
		if before.Targets > 0 && a.Targets > before.Targets {
			cut.MaxTargets = before.Targets
			return min(growth, int64(float64(copies)*float64(a.Targets-before.Targets)/float64(a.Targets)))
		}
	}
	return 0
}

// close is for all that an object takes, whether or not it has grown.
func (r *round) close(a *model.Account, cut *Cut) int64 {
	switch id := a.Owner.ID; {
	case id.Namespace != cut.Namespace:
		return 0
	case id.Kind == object.KongPlugin && r.amount(a.Own) < r.amount(a.Copies):
		return 0 // It would close all its routes, where closing the newest may do.
	case id.Kind.IsRoute() && (cut.Outline == model.NoOutline || cut.HeldBack != nil):
		cut.HeldBack, cut.Outline = nil, max(cut.Outline, model.KeptOutline)
	case !r.setAside(cut):
		return 0
	}
	return r.amount(a.Own)
}

// closeSettled is close for an object that has not grown.
func (r *round) closeSettled(a *model.Account, cut *Cut) int64 {
	if r.undoGrowth(a, new(*cut)) > 0 {
		return 0
	}
	return r.close(a, cut)
}

func (r *round) dropOutline(a *model.Account, cut *Cut) int64 {
	if cut.Outline != model.KeptOutline {
		return 0
	}
	cut.Outline = model.DroppedOutline
	if hasGuard(r.Graph, r.Graph.Object(a.Owner.ID)) {
		cut.Outline = model.DroppedGuardedOutline
	}
	return r.amount(a.Outline)
}

// setAside adds the groups that the object has in the config, and reports whether there are any.
func (r *round) setAside(cut *Cut) bool {
	groups := r.groups[cut.Owner.ID]
	cut.HeldBack, cut.Groups = nil, slices.Concat(cut.Groups, groups)
	return len(groups) > 0
}

// holdBack goes back to the edition in the last config, if that is at hand and protects all that the latest does.
func (r *round) holdBack(cut *Cut, before Entry) bool {
	id, held := cut.Owner.ID, map[object.ID]uint64{}
	latest := r.Graph.Object(id)
	if earlier := graph.Earlier(r.Graph, id, before.Revision); earlier != nil {
		if !mayStandIn(r.Graph, earlier, latest) {
			return false
		}
		held[id], latest = before.Revision, earlier
	}
	if policy, ok := policyOf(latest); ok && graph.Earlier(r.Graph, policy, before.PolicyRevision) != nil {
		held[policy] = before.PolicyRevision
	}
	if len(held) > 0 {
		cut.HeldBack = held
	}
	return len(held) > 0
}
