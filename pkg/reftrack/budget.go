package reftrack

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Budget limits what a tracker holds. A zero field is no limit. Objects count
// against their own namespace, once however many referrers they have.
//
// A reference that would exceed a limit is OverBudget until there is room. An
// object that grows past a limit keeps its old copy.
//
// The overall limits are shared fairly. When one is reached, a namespace takes room
// from the largest, for as long as that is the larger of the two. What the largest
// gives up becomes OverBudget: first the names that have no copy, then the newest.
// A namespace that uses no more than an equal share is never refused, and loses nothing.
type Budget struct {
	// Bytes and NamespaceBytes limit the size of the held objects.
	Bytes, NamespaceBytes int64
	// References and NamespaceReferences limit the number of names followed, present or not.
	References, NamespaceReferences int
}

type usage struct {
	refs  int
	bytes int64
}

func (u usage) plus(v usage) usage  { return usage{u.refs + v.refs, u.bytes + v.bytes} }
func (u usage) minus(v usage) usage { return usage{u.refs - v.refs, u.bytes - v.bytes} }

// budgetUsage records how much of the budget the entries use, in all and by namespace. The tracker's lock guards it.
type budgetUsage struct {
	budget     Budget
	total      usage
	namespaces map[string]*namespaceUsage
	waiting    map[*entry]struct{} // The entries that are waiting for room in the budget.
	freed      chan struct{}       // Signalled when usage goes down.
	hasFreed   bool                // True from then until the room has been offered to the entries that wait.
	// ceilings are, by measure, no less than what any one namespace uses. They spare most refusals a look at all namespaces.
	ceilings [2]int64
}

type namespaceUsage struct {
	usage
	entries map[*entry]struct{}
	newest  time.Time // No entry has a later since than this.
	order   []*entry  // What expendable last returned, if that still holds.
}

func newBudgetUsage(budget Budget) *budgetUsage {
	return &budgetUsage{
		budget:     budget,
		namespaces: map[string]*namespaceUsage{},
		waiting:    map[*entry]struct{}{},
		freed:      make(chan struct{}, 1),
	}
}

func (b *budgetUsage) of(namespace string) usage {
	if a, ok := b.namespaces[namespace]; ok {
		return a.usage
	}
	return usage{}
}

// check returns an error that names the limit which the namespace would exceed by using that much more, or else nil.
func (b *budgetUsage) check(namespace string, more usage) error {
	return cmp.Or(b.checkNamespace(namespace, more), b.checkOverall(more))
}

func (b *budgetUsage) checkNamespace(namespace string, more usage) error {
	switch own, limit := b.of(namespace).plus(more), b.budget; {
	case limit.NamespaceReferences > 0 && own.refs > limit.NamespaceReferences:
		return fmt.Errorf("%w: %s may have %d referenced objects", ErrOverBudget, describe(namespace), limit.NamespaceReferences)
	case limit.NamespaceBytes > 0 && own.bytes > limit.NamespaceBytes:
		return fmt.Errorf("%w: %s may have %d bytes held", ErrOverBudget, describe(namespace), limit.NamespaceBytes)
	}
	return nil
}

func describe(namespace string) string {
	if namespace == "" {
		return "the cluster-scoped kinds together"
	}
	return "namespace " + namespace
}

func (b *budgetUsage) checkOverall(more usage) error {
	switch all, limit := b.total.plus(more), b.budget; {
	case limit.References > 0 && all.refs > limit.References:
		return fmt.Errorf("%w: all namespaces together may have %d referenced objects", ErrOverBudget, limit.References)
	case limit.Bytes > 0 && all.bytes > limit.Bytes:
		return fmt.Errorf("%w: all namespaces together may have %d bytes held", ErrOverBudget, limit.Bytes)
	}
	return nil
}

func (b *budgetUsage) set(e *entry, u usage) {
	namespace, more := e.result.Ref.Namespace, u.minus(e.charged)
	a, ok := b.namespaces[namespace]
	if !ok {
		a = &namespaceUsage{entries: map[*entry]struct{}{}}
		b.namespaces[namespace] = a
	}
	e.charged, a.usage, b.total = u, a.plus(more), b.total.plus(more)
	a.entries[e] = struct{}{}
	for _, m := range []measure{inReferences, inBytes} {
		b.ceilings[m] = max(b.ceilings[m], m.of(a.usage))
	}
	if more.refs > 0 || more.bytes > 0 {
		a.order = nil
	}
	if e.since.After(a.newest) {
		a.newest = e.since
	}
	if u == (usage{}) {
		delete(a.entries, e)
		if len(a.entries) == 0 {
			delete(b.namespaces, namespace)
		}
	}
	if more.refs < 0 || more.bytes < 0 {
		b.hasFreed = true
		select {
		case b.freed <- struct{}{}:
		default:
		}
	}
}

func (b *budgetUsage) remove(e *entry) {
	delete(b.waiting, e)
	b.set(e, usage{})
	b.reorder(e.result.Ref.Namespace) // The old order would keep the entry in memory.
}

// displaceable returns the entries that must have their usage cut to floor, so that e can use more. They are all
// in e's namespace and newer than e. It returns nil if cutting every newer entry would not make enough room.
// An entry that would fit again afterwards is left out, or its referrers would lose it only to get it back.
func (b *budgetUsage) displaceable(e *entry, more, floor usage) (displaced []*entry) {
	namespace := e.result.Ref.Namespace
	a, ok := b.namespaces[namespace]
	if !ok || !a.newest.After(e.since) {
		return nil
	}
	var newer []*entry
	for other := range a.entries {
		if other.since.After(e.since) && other.charged != floor {
			newer, more = append(newer, other), more.minus(other.charged.minus(floor))
		}
	}
	if b.check(namespace, more) != nil {
		return nil
	}
	slices.SortFunc(newer, oldestFirst)
	for _, other := range newer {
		if with := more.plus(other.charged.minus(floor)); b.check(namespace, with) == nil {
			more = with
		} else {
			displaced = append(displaced, other)
		}
	}
	return displaced
}

func oldestFirst(a, b *entry) int { return a.since.Compare(b.since) }

// chargeLocked sets the entry's usage to want. If there is no room, it makes the entry wait and returns the reason.
// The oldest references should get the budget, but reads finish in any order. So until its first answer,
// an entry may take the room of newer ones in its namespace.
func (t *Tracker) chargeLocked(e *entry, want usage) error {
	more := want.minus(e.charged)
	if displaced, err := t.usage.findRoom(e.result.Ref.Namespace, more); err != nil {
		if displaced == nil && !e.everAnswered {
			displaced = t.usage.displaceable(e, more, floorFor(more))
		}
		if displaced == nil {
			e.wanted, t.usage.waiting[e] = want, struct{}{}
			return err
		}
		t.evictLocked(displaced, floorFor(more), err)
	}
	delete(t.usage.waiting, e)
	t.usage.set(e, want)
	return nil
}

// floorFor returns what an entry keeps when it gives way to one that needs more. An entry asks for its
// reference first, and for bytes once it is read. If only bytes are needed, the other is still followed.
func floorFor(more usage) usage { return usage{refs: 1 - more.refs} }

// evictLocked cuts the usage of entries to floor, and makes them wait for room.
func (t *Tracker) evictLocked(entries []*entry, floor usage, cause error) {
	for _, e := range entries {
		_, waits := t.usage.waiting[e]
		switch {
		case floor.refs == 0:
			e.wanted = usage{refs: 1}
			t.unfollowLocked(e)
		case !waits:
			e.wanted = e.charged
		}
		t.usage.waiting[e] = struct{}{}
		t.usage.set(e, floor)
		t.publishLocked(e, OverBudget, nil, cause)
	}
}

// serveWaiting gives room that comes free to the entries that wait for it, until ctx ends.
func (t *Tracker) serveWaiting(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.usage.freed:
		}
		t.mu.Lock()
		t.usage.hasFreed = false
		for _, e := range slices.SortedFunc(maps.Keys(t.usage.waiting), inTurn) {
			more := e.wanted.minus(e.charged)
			reclaimed, err := t.usage.findRoom(e.result.Ref.Namespace, more)
			if err != nil && reclaimed == nil {
				continue
			}
			t.evictLocked(reclaimed, floorFor(more), err)
			// Reserve the room before the read. Otherwise every waiting entry would be read, though only some fit.
			delete(t.usage.waiting, e)
			t.usage.set(e, e.wanted)
			if e.stream == nil {
				t.followLocked(e)
			} else {
				t.requestLocked(e, anyVersion)
			}
		}
		t.mu.Unlock()
	}
}

// inTurn orders the entries that wait by namespace, and there by age. A namespace
// that comes later loses nothing by it, since it takes its share back at once.
func inTurn(a, b *entry) int {
	return cmp.Or(cmp.Compare(a.result.Ref.Namespace, b.result.Ref.Namespace), oldestFirst(a, b))
}
