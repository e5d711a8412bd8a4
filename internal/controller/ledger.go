package controller

import (
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// ledger knows which objects have changes that the store lacks, and which objects
// use which. From those it tells an object when what it depends on has settled, and
// the store when the initial state has: a synced watch means only that its objects
// have been queued.
type ledger struct {
	onDemand func(object.Kind) bool
	advance  func(store.Phase)

	mu      sync.Mutex
	queues  map[object.Kind]func(object.ID)
	open    map[object.ID]*task
	uses    map[object.ID][]object.ID
	users   map[object.ID]int
	expects map[object.ID]object.ID // What an object waits for a watch to deliver, until its next reconcile.
	listed  bool                    // The initial lists are in, so later changes are not initial.
	overdue bool                    // The initial state is late, so objects are stored unsettled.
	// Of the initial tasks, how many are open and how many of those are not stored.
	initial, unstored int
}

// task is an object that has yet to be settled.
type task struct {
	changes         int
	initialChanges  int // The value of changes after the last one that the initial state caused.
	changedAt       time.Time
	initial, stored bool
	waitingFor      string
	waiters         map[object.ID]struct{}
}

func newLedger(onDemand func(object.Kind) bool, advance func(store.Phase)) *ledger {
	return &ledger{
		onDemand: onDemand,
		advance:  advance,
		queues:   map[object.Kind]func(object.ID){},
		open:     map[object.ID]*task{},
		uses:     map[object.ID][]object.ID{},
		users:    map[object.ID]int{},
		expects:  map[object.ID]object.ID{},
	}
}

// attach sends the tasks of a kind to enqueue, starting with those that are open already.
func (l *ledger) attach(kind object.Kind, enqueue func(object.ID)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.queues[kind] = enqueue
	for id := range l.open {
		if id.Kind == kind {
			enqueue(id)
		}
	}
}

// changed records news from the API server.
func (l *ledger) changed(id object.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.onDemand(id.Kind) || l.users[id] > 0 {
		l.openLocked(id, !l.listed)
	}
	for waiter, expected := range l.expects {
		if expected == id {
			l.enqueueLocked(waiter)
		}
	}
}

// expect has waiter enqueued when there is news of id, which has no task to wait on yet.
func (l *ledger) expect(waiter, id object.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.expects[waiter] = id
}

// affected records that id has to be looked at again because of another object.
func (l *ledger) affected(id, because object.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.openLocked(id, l.isInitialLocked(because))
}

func (l *ledger) openLocked(id object.ID, initial bool) {
	t, ok := l.open[id]
	if !ok {
		t = &task{}
		l.open[id] = t
	}
	t.changes++
	t.changedAt = time.Now()
	if initial {
		t.initialChanges = t.changes
	}
	if initial && !t.initial {
		t.initial, t.stored = true, false
		l.initial++
		l.unstored++
	}
	l.enqueueLocked(id)
}

func (l *ledger) enqueueLocked(id object.ID) {
	if enqueue, ok := l.queues[id.Kind]; ok {
		enqueue(id)
	}
}

// do runs one reconcile of id and records its outcome.
func (l *ledger) do(id object.ID, reconcile func() outcome) outcome {
	l.mu.Lock()
	delete(l.expects, id)
	t, changes := l.open[id], 0
	if t != nil {
		changes = t.changes
	}
	l.mu.Unlock()

	result := reconcile()

	l.mu.Lock()
	defer l.mu.Unlock()
	if result.waitingFor == "" {
		delete(l.expects, id)
	}
	if t == nil {
		if result.waitingFor != "" && l.open[id] == nil { // A Secret's news brought a new wait to light.
			l.open[id] = &task{changedAt: time.Now(), waitingFor: result.waitingFor}
		}
		return result
	}
	t.waitingFor = result.waitingFor
	if t.initialChanges > changes { // It may have missed another initial object, and is queued.
		return result
	}
	if t.initial && result.stored && !t.stored {
		t.stored = true
		l.unstored--
	}
	if result.waitingFor == "" {
		if t.initial {
			t.initial = false
			l.initial--
		}
		if t.changes == changes { // Otherwise it changed again meanwhile, and is queued.
			delete(l.open, id)
			for waiter := range t.waiters {
				l.enqueueLocked(waiter)
			}
		}
	}
	l.advanceLocked()
	return result
}

// awaitAny returns one of ids that is open, if any is, and will enqueue waiter when it has settled.
func (l *ledger) awaitAny(waiter object.ID, ids []object.ID) (object.ID, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, id := range ids {
		if t, ok := l.open[id]; ok {
			if t.waiters == nil {
				t.waiters = map[object.ID]struct{}{}
			}
			t.waiters[waiter] = struct{}{}
			return id, true
		}
	}
	return object.ID{}, false
}

// use adds to what user uses. ids must be sorted.
func (l *ledger) use(user object.ID, ids []object.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if old := l.uses[user]; !slices.Equal(old, ids) {
		all := slices.Concat(old, ids)
		slices.SortFunc(all, object.ID.Compare)
		l.setUsesLocked(user, slices.Compact(all))
	}
}

// useOnly replaces what user uses. ids must be sorted.
func (l *ledger) useOnly(user object.ID, ids []object.ID) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.setUsesLocked(user, ids)
}

func (l *ledger) setUsesLocked(user object.ID, ids []object.ID) {
	old := l.uses[user]
	for _, id := range ids {
		if l.users[id]++; l.users[id] == 1 && l.onDemand(id.Kind) {
			l.openLocked(id, l.isInitialLocked(user))
		}
	}
	for _, id := range old {
		if l.users[id]--; l.users[id] == 0 {
			if delete(l.users, id); l.onDemand(id.Kind) {
				l.openLocked(id, false)
			}
		}
	}
	if l.uses[user] = ids; len(ids) == 0 {
		delete(l.uses, user)
	}
}

func (l *ledger) isUsed(id object.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.users[id] > 0
}

func (l *ledger) changedAt(id object.ID) time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	if t, ok := l.open[id]; ok {
		return t.changedAt
	}
	return time.Now()
}

func (l *ledger) isInitial(id object.ID) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.isInitialLocked(id)
}

func (l *ledger) isInitialLocked(id object.ID) bool {
	t, ok := l.open[id]
	return ok && t.initial
}

// markListed says that every initial object has been announced.
func (l *ledger) markListed() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listed = true
	l.advanceLocked()
}

// markOverdue stops the wait for initial references, unless it is over.
func (l *ledger) markOverdue() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.overdue = !l.listed || l.initial > 0; l.overdue {
		for id := range l.open {
			l.enqueueLocked(id)
		}
	}
}

func (l *ledger) isOverdue() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.overdue
}

func (l *ledger) advanceLocked() {
	switch {
	case !l.listed:
	case l.initial == 0:
		l.overdue = false
		l.advance(store.Complete)
	case l.overdue && l.unstored == 0:
		l.advance(store.Overdue)
	}
}

// err says what the initial state is waiting for, or returns nil.
func (l *ledger) err() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.listed && l.initial == 0 {
		return nil
	}
	// The root of a chain of waits says the most, and is the one that nobody else's name explains.
	var first string
	for _, id := range slices.SortedFunc(maps.Keys(l.open), object.ID.Compare) {
		if t := l.open[id]; t.initial && t.waitingFor != "" && (first == "" || len(t.waiters) > 0) {
			first = fmt.Sprintf("; %s waits: %s", id, t.waitingFor)
		}
	}
	return fmt.Errorf("%d objects of the initial state are not settled%s", l.initial, first)
}
