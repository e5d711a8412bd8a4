package reftrack

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"
)

// Budget limits what a tracker holds. A zero field is no limit. Objects count
// against their own namespace, once however many referrers they have.
//
// A reference that would exceed a limit is OverBudget until there is room, and
// what is held stays held. An object that grows past a limit keeps its old copy.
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

// ledger accounts for the entries. The tracker's lock guards it.
type ledger struct {
	budget   Budget
	total    usage
	accounts map[string]*account
	waiting  map[*entry]struct{} // The entries that were refused what they want.
	freed    chan struct{}
}

type account struct {
	usage
	entries map[*entry]struct{}
	newest  time.Time // No entry is younger.
}

func newLedger(budget Budget) *ledger {
	return &ledger{budget: budget, accounts: map[string]*account{}, waiting: map[*entry]struct{}{}, freed: make(chan struct{}, 1)}
}

// check says which limit, if any, keeps a namespace from using that much more.
func (l *ledger) check(namespace string, more usage) error {
	own, all := more, l.total.plus(more)
	if a, ok := l.accounts[namespace]; ok {
		own = a.plus(more)
	}
	b := l.budget
	switch {
	case b.NamespaceReferences > 0 && own.refs > b.NamespaceReferences:
		return fmt.Errorf("%w: namespace %s may have %d referenced objects", ErrOverBudget, namespace, b.NamespaceReferences)
	case b.NamespaceBytes > 0 && own.bytes > b.NamespaceBytes:
		return fmt.Errorf("%w: namespace %s may have %d bytes held", ErrOverBudget, namespace, b.NamespaceBytes)
	case b.References > 0 && all.refs > b.References:
		return fmt.Errorf("%w: all namespaces together may have %d referenced objects", ErrOverBudget, b.References)
	case b.Bytes > 0 && all.bytes > b.Bytes:
		return fmt.Errorf("%w: all namespaces together may have %d bytes held", ErrOverBudget, b.Bytes)
	}
	return nil
}

func (l *ledger) set(e *entry, u usage) {
	namespace, more := e.result.Ref.Namespace, u.minus(e.charged)
	a, ok := l.accounts[namespace]
	if !ok {
		a = &account{entries: map[*entry]struct{}{}}
		l.accounts[namespace] = a
	}
	e.charged, a.usage, l.total = u, a.plus(more), l.total.plus(more)
	a.entries[e] = struct{}{}
	if e.since.After(a.newest) {
		a.newest = e.since
	}
	if u == (usage{}) {
		if delete(a.entries, e); len(a.entries) == 0 {
			delete(l.accounts, namespace)
		}
	}
	if more.refs < 0 || more.bytes < 0 {
		select {
		case l.freed <- struct{}{}:
		default:
		}
	}
}

func (l *ledger) remove(e *entry) {
	delete(l.waiting, e)
	l.set(e, usage{})
}

// displaceable returns the newer entries of e's namespace that must each go down
// to the usage floor for e to have more, or nil if not even all would be enough.
// It names none that would fit again afterwards: its referrers would see it come and go.
func (l *ledger) displaceable(e *entry, more, floor usage) (victims []*entry) {
	namespace := e.result.Ref.Namespace
	a, ok := l.accounts[namespace]
	if !ok || !a.newest.After(e.since) {
		return nil
	}
	var newer []*entry
	for other := range a.entries {
		if other.since.After(e.since) && other.charged != floor {
			newer, more = append(newer, other), more.minus(other.charged.minus(floor))
		}
	}
	if l.check(namespace, more) != nil {
		return nil
	}
	slices.SortFunc(newer, oldestFirst)
	for _, other := range newer {
		if with := more.plus(other.charged.minus(floor)); l.check(namespace, with) == nil {
			more = with
		} else {
			victims = append(victims, other)
		}
	}
	return victims
}

func oldestFirst(a, b *entry) int { return a.since.Compare(b.since) }

// chargeLocked gives the entry that usage, or makes it wait for it. Reads finish
// in any order, so until its first answer an entry displaces newer ones.
func (t *Tracker) chargeLocked(e *entry, want usage) error {
	more := want.minus(e.charged)
	if err := t.ledger.check(e.result.Ref.Namespace, more); err != nil {
		floor := usage{refs: 1 - more.refs} // One that only gives up its bytes is still followed.
		var victims []*entry
		if !e.everAnswered {
			victims = t.ledger.displaceable(e, more, floor)
		}
		if victims == nil {
			e.wanted, t.ledger.waiting[e] = want, struct{}{}
			return err
		}
		for _, victim := range victims {
			victim.wanted, t.ledger.waiting[victim] = victim.charged, struct{}{}
			if t.ledger.set(victim, floor); floor.refs == 0 {
				t.unfollowLocked(victim)
			}
			t.publishLocked(victim, OverBudget, nil, err)
		}
	}
	delete(t.ledger.waiting, e)
	t.ledger.set(e, want)
	return nil
}

// serveWaiting gives room that comes free to the oldest entries that wait for it, until ctx ends.
func (t *Tracker) serveWaiting(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.ledger.freed:
		}
		t.mu.Lock()
		for _, e := range slices.SortedFunc(maps.Keys(t.ledger.waiting), oldestFirst) {
			if t.ledger.check(e.result.Ref.Namespace, e.wanted.minus(e.charged)) != nil {
				continue
			}
			// The room is reserved now, or all who wait would be read for it.
			delete(t.ledger.waiting, e)
			t.ledger.set(e, e.wanted)
			if e.stream == nil {
				t.followLocked(e)
			} else {
				t.requestLocked(e, anyVersion)
			}
		}
		t.mu.Unlock()
	}
}
