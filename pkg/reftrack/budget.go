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

// check says which limit, if any, keeps the entry from having that usage.
func (l *ledger) check(e *entry, want usage) error {
	more, namespace := want.minus(e.charged), e.result.Ref.Namespace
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

// displaceable returns the newest entry of e's namespace that is newer than e
// and has some of what e lacks, or nil.
func (l *ledger) displaceable(e *entry, want usage) (victim *entry) {
	a, ok := l.accounts[e.result.Ref.Namespace]
	if !ok || !a.newest.After(e.since) {
		return nil
	}
	for other := range a.entries {
		useful := want.bytes == 0 || other.charged.bytes > 0
		if useful && other.since.After(e.since) && (victim == nil || other.since.After(victim.since)) {
			victim = other
		}
	}
	return victim
}

// chargeLocked gives the entry that usage, or makes it wait for it. Reads finish
// in any order, so until its first answer an entry displaces newer ones.
func (t *Tracker) chargeLocked(e *entry, want usage) error {
	for {
		err := t.ledger.check(e, want)
		if err == nil {
			delete(t.ledger.waiting, e)
			t.ledger.set(e, want)
			return nil
		}
		var victim *entry
		if !e.everAnswered {
			victim = t.ledger.displaceable(e, want)
		}
		if victim == nil {
			e.wanted, t.ledger.waiting[e] = want, struct{}{}
			return err
		}
		victim.wanted, t.ledger.waiting[victim] = victim.charged, struct{}{}
		if want.bytes == 0 {
			t.unfollowLocked(victim)
			t.ledger.set(victim, usage{})
		} else {
			t.ledger.set(victim, usage{refs: 1})
		}
		t.publishLocked(victim, OverBudget, nil, err)
	}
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
		for _, e := range slices.SortedFunc(maps.Keys(t.ledger.waiting), func(a, b *entry) int { return a.since.Compare(b.since) }) {
			if t.ledger.check(e, e.wanted) != nil {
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
