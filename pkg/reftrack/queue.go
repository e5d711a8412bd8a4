package reftrack

import (
	"slices"
	"sync"
)

// fairQueue hands out reads to the namespaces in turn, and never gives one namespace all the workers.
// However many reads one namespace causes, and however slow they are, another namespace's next read
// starts at once. Its methods need the lock held.
type fairQueue struct {
	available  *sync.Cond
	share      int // The most reads in flight for one namespace.
	namespaces map[string]*namespaceQueue
	turns      []*namespaceQueue // The namespaces that have reads waiting, in the order in which they are served.
	closed     bool
}

// namespaceQueue has the reads of one namespace.
type namespaceQueue struct {
	waiting  []*entry
	inFlight int
}

func newFairQueue(lock sync.Locker, workers int) *fairQueue {
	return &fairQueue{available: sync.NewCond(lock), share: max(1, workers*3/4), namespaces: map[string]*namespaceQueue{}}
}

func (q *fairQueue) push(e *entry) {
	ns, ok := q.namespaces[e.result.Ref.Namespace]
	if !ok {
		ns = &namespaceQueue{}
		q.namespaces[e.result.Ref.Namespace] = ns
	}
	if len(ns.waiting) == 0 {
		q.turns = append(q.turns, ns)
	}
	ns.waiting = append(ns.waiting, e)
	q.available.Signal()
}

// pop waits for a read, which the caller ends with done. It returns false once the queue is closed.
func (q *fairQueue) pop() (*entry, bool) {
	for !q.closed {
		i := slices.IndexFunc(q.turns, func(ns *namespaceQueue) bool { return ns.inFlight < q.share })
		if i < 0 {
			q.available.Wait()
			continue
		}
		ns := q.turns[i]
		q.turns = slices.Delete(q.turns, i, i+1)
		e := ns.waiting[0]
		ns.waiting[0], ns.waiting = nil, ns.waiting[1:]
		ns.inFlight++
		if len(ns.waiting) > 0 {
			q.turns = append(q.turns, ns)
		}
		return e, true
	}
	return nil, false
}

func (q *fairQueue) done(e *entry) {
	ns := q.namespaces[e.result.Ref.Namespace]
	ns.inFlight--
	switch {
	case len(ns.waiting) > 0:
		q.available.Signal()
	case ns.inFlight == 0:
		delete(q.namespaces, e.result.Ref.Namespace)
	}
}

func (q *fairQueue) close() {
	q.closed = true
	q.available.Broadcast()
}

// isIdle reports whether no read is waiting or in flight.
func (q *fairQueue) isIdle() bool { return len(q.namespaces) == 0 }
