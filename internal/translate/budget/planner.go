package budget

import (
	"cmp"
	"maps"
	"slices"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// patientRounds is how often the planner takes no more from a namespace than it has to. After that it doubles what it
// takes each time, since its figures must be off: closing one of a hundred routes to a large backend saves nothing.
const patientRounds = 8

// Planner chooses the cuts for one graph.
type Planner struct {
	// Graph has nothing held back.
	Graph *graph.Graph
	// Before is the ledger of the last config that fitted, and Standing its cuts. Both are nil after a start.
	Before   Ledger
	Standing Cuts
	// Cuts are those made so far.
	Cuts Cuts
	// losses are by namespace.
	losses map[string]loss
}

// loss is what one namespace has given up so far.
type loss struct {
	rounds int
	// saved has each saving under the resource that was short at the time.
	saved model.Size
}

// Attempt is a translation, with the cuts made so far, that did not fit.
type Attempt struct {
	Shortage Shortage
	Accounts map[object.ID]*model.Account
	Groups   []model.EntityGroup
}

// Relieve adds the cuts that should end a shortage. It returns false if nothing is left that could give way.
func (p *Planner) Relieve(attempt Attempt) (relieved bool) {
	if p.Cuts == nil {
		p.Cuts = Cuts{}
	}
	if p.losses == nil {
		p.losses = map[string]loss{}
	}
	r, excess := newRound(p, attempt), attempt.Shortage.Excess
	shares := r.sharesLargestFirst()
	for i := 0; i < len(shares) && excess > 0; i++ {
		need := max(shares[i].size-fairSize(shares[i:], excess), 1)
		lost := p.losses[shares[i].namespace]
		aim := need << min(max(lost.rounds+1-patientRounds, 0), 20)
		steps := choose(r.stepsFor(shares[i], aim), aim)
		if len(steps) == 0 {
			continue
		}
		for _, s := range steps {
			p.Cuts[s.cut.Owner.ID] = s.cut
		}
		saved := savingOf(steps)
		p.losses[shares[i].namespace] = loss{rounds: lost.rounds + 1, saved: lost.saved.Plus(attempt.Shortage.Resource.size(saved))}
		relieved, excess = true, excess-saved
		if saved < need { // It is still the largest, and its next steps need fresh figures.
			break
		}
	}
	return relieved
}

// GiveBack undoes the cuts of each namespace that has lost no more than the room that is left, and reports whether there is one.
// That happens when another namespace had to shrink too, and could do so only by much more than it was asked for.
func (p *Planner) GiveBack(room model.Size) (gave bool) {
	if len(p.losses) < 2 {
		return false
	}
	for _, namespace := range slices.Sorted(maps.Keys(p.losses)) {
		saved := p.losses[namespace].saved
		if saved.Bytes > room.Bytes || saved.Memory > room.Memory {
			continue
		}
		room = model.Size{Bytes: room.Bytes - saved.Bytes, Memory: room.Memory - saved.Memory}
		maps.DeleteFunc(p.Cuts, func(_ object.ID, cut Cut) bool { return cut.Namespace == namespace })
		delete(p.losses, namespace)
		gave = true
	}
	return gave
}

// share is a namespace's part of the resource that is short.
type share struct {
	namespace string
	size      int64
	// accounts are those of its own objects, and of others that it pays for copies of.
	accounts []*model.Account
}

func (r *round) sharesLargestFirst() []*share {
	shares := map[string]*share{}
	join := func(namespace string, a *model.Account) *share {
		if shares[namespace] == nil {
			shares[namespace] = &share{namespace: namespace}
		}
		s := shares[namespace]
		s.accounts = append(s.accounts, a)
		return s
	}
	for id, a := range r.Accounts {
		join(id.Namespace, a).size += r.amount(a.Own.Plus(a.Outline))
		for payer := range a.Payers {
			if payer != id.Namespace {
				join(payer, a)
			}
		}
	}
	return slices.SortedFunc(maps.Values(shares), func(a, b *share) int {
		return cmp.Or(cmp.Compare(b.size, a.size), cmp.Compare(a.namespace, b.namespace))
	})
}

// fairSize returns the size to which the largest shares have to shrink in order to shed an excess together.
func fairSize(largestFirst []*share, excess int64) int64 {
	var sum int64
	for i, s := range largestFirst {
		sum += s.size
		size := (sum - excess) / int64(i+1)
		if i+1 == len(largestFirst) || size >= largestFirst[i+1].size {
			return max(size, 0)
		}
	}
	return 0
}

// step is a cut that could be made, and what it should save.
type step struct {
	cut    Cut
	saving int64
	// standing means that the object gave way in the last config too.
	standing bool
	edition  graph.Edition
}

func savingOf(steps []step) (sum int64) {
	for _, s := range steps {
		sum += s.saving
	}
	return sum
}

// newestFirst puts what has been waiting for room first, then the latest edits, and then goes by age.
func newestFirst(a, b step) int {
	rank := func(s step) (standing int, edit uint64) {
		if s.standing {
			standing = 1
		}
		if s.edition.IsEdit {
			edit = s.edition.Revision
		}
		return standing, edit
	}
	aStanding, aEdit := rank(a)
	bStanding, bEdit := rank(b)
	x, y := a.cut.Owner, b.cut.Owner
	return cmp.Or(cmp.Compare(bStanding, aStanding), cmp.Compare(bEdit, aEdit), model.OldestFirst(y, x), y.ID.Compare(x.ID))
}

// choose takes steps, newest first, until they save enough. It spares those that the others make needless,
// so that a small object does not go only because it is newer than a huge one.
func choose(steps []step, need int64) (chosen []step) {
	slices.SortFunc(steps, newestFirst)
	if all := savingOf(steps); all < need {
		// Another kind of step has to follow, and may well make the small ones of these needless.
		small := all / int64(2*max(len(steps), 1))
		return slices.DeleteFunc(steps, func(s step) bool { return s.saving < small })
	}
	taken, spare := 0, -need
	for ; spare < 0; taken++ {
		spare += steps[taken].saving
	}
	for _, s := range slices.Backward(steps[:taken]) {
		if s.saving <= spare {
			spare -= s.saving
		} else {
			chosen = append(chosen, s)
		}
	}
	return chosen
}
