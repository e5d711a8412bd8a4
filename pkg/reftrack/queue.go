package reftrack

import (
	"slices"
	"sync"
)

// fairQueue hands out reads by namespace in turn, and never gives one namespace
// all the workers. However many reads a namespace causes, and however slow they
// are, another's next read starts at once. Its methods need the lock held.
type fairQueue struct {
	available *sync.Cond
	share     int // The most reads in flight for one namespace.
	lanes     map[string]*lane
	turns     []*lane // The lanes that have reads waiting.
	closed    bool
}

type lane struct {
	waiting  []*entry
	inFlight int
}

func newFairQueue(lock sync.Locker, workers int) *fairQueue {
	return &fairQueue{available: sync.NewCond(lock), share: max(1, workers*3/4), lanes: map[string]*lane{}}
}

func (q *fairQueue) push(e *entry) {
	l, ok := q.lanes[e.result.Ref.Namespace]
	if !ok {
		l = &lane{}
		q.lanes[e.result.Ref.Namespace] = l
	}
	if len(l.waiting) == 0 {
		q.turns = append(q.turns, l)
	}
	l.waiting = append(l.waiting, e)
	q.available.Signal()
}

// pop waits for a read, which the caller ends with done. It returns false once the queue is closed.
func (q *fairQueue) pop() (*entry, bool) {
	for !q.closed {
		i := slices.IndexFunc(q.turns, func(l *lane) bool { return l.inFlight < q.share })
		if i < 0 {
			q.available.Wait()
			continue
		}
		l := q.turns[i]
		q.turns = slices.Delete(q.turns, i, i+1)
		e := l.waiting[0]
		l.waiting[0], l.waiting = nil, l.waiting[1:]
		l.inFlight++
		if len(l.waiting) > 0 {
			q.turns = append(q.turns, l)
		}
		return e, true
	}
	return nil, false
}

func (q *fairQueue) done(e *entry) {
	l := q.lanes[e.result.Ref.Namespace]
	l.inFlight--
	switch {
	case len(l.waiting) > 0:
		q.available.Signal()
	case l.inFlight == 0:
		delete(q.lanes, e.result.Ref.Namespace)
	}
}

func (q *fairQueue) close() {
	q.closed = true
	q.available.Broadcast()
}
