package reftrack

import "slices"

// A lane is a way to read. The size of an object is not known before it is read, and any may have
// a megabyte. So only a few reads may be of any size, while many more may wait for a small answer.
type lane int

const (
	// anySize reads an object whole. A read takes this lane whenever it has room.
	anySize lane = iota
	// smallOnly gives up on an object that turns out to be large, which then waits for the other lane.
	smallOnly
	laneCount
)

// maxAnySize is the most reads that are in the lane anySize at once.
const maxAnySize = 8

// fairQueue hands out reads to the namespaces in turn, and never gives one namespace a whole lane.
// However many reads one namespace causes, and however slow they are, another namespace's next read
// starts at once. Its methods need the tracker's lock held.
type fairQueue struct {
	// start begins a read, and must not block. Whoever performs the read ends it with done.
	// It is nil while the tracker is not running.
	start      func(*entry, lane)
	limit      [laneCount]int
	inFlight   [laneCount]int
	namespaces map[string]*namespaceQueue
	turns      []*namespaceQueue // The namespaces that have reads waiting, in the order in which they are served.
}

// namespaceQueue has the reads of one namespace.
type namespaceQueue struct {
	waiting  []*entry
	large    []*entry // These wait for the lane anySize.
	inFlight [laneCount]int
}

func (n *namespaceQueue) hasWaiting() bool { return len(n.waiting) > 0 || len(n.large) > 0 }

func (n *namespaceQueue) hasWaitingFor(l lane) bool {
	return len(n.waiting) > 0 || (l == anySize && len(n.large) > 0)
}

func (n *namespaceQueue) take(l lane) *entry {
	from := &n.waiting
	if l == anySize && len(n.large) > 0 {
		from = &n.large
	}
	e := (*from)[0]
	(*from)[0], *from = nil, (*from)[1:]
	return e
}

func newFairQueue(concurrency int) *fairQueue {
	q := &fairQueue{namespaces: map[string]*namespaceQueue{}}
	q.limit[anySize] = min(concurrency, maxAnySize)
	q.limit[smallOnly] = concurrency - q.limit[anySize]
	return q
}

// run starts the reads that wait, and all later ones, until close.
func (q *fairQueue) run(start func(*entry, lane)) {
	q.start = start
	q.dispatch()
}

func (q *fairQueue) close() { q.start = nil }

func (q *fairQueue) push(e *entry) {
	ns, ok := q.namespaces[e.result.Ref.Namespace]
	if !ok {
		ns = &namespaceQueue{}
		q.namespaces[e.result.Ref.Namespace] = ns
	}
	if !ns.hasWaiting() {
		q.turns = append(q.turns, ns)
	}
	if e.large {
		ns.large = append(ns.large, e)
	} else {
		ns.waiting = append(ns.waiting, e)
	}
	q.dispatch()
}

func (q *fairQueue) done(e *entry, l lane) {
	ns := q.namespaces[e.result.Ref.Namespace]
	ns.inFlight[l]--
	q.inFlight[l]--
	if !ns.hasWaiting() && ns.inFlight == [laneCount]int{} {
		delete(q.namespaces, e.result.Ref.Namespace)
	}
	q.dispatch()
}

// dispatch starts every read that has room.
func (q *fairQueue) dispatch() {
	if q.start == nil {
		return
	}
	for l := range laneCount {
		for q.inFlight[l] < q.limit[l] {
			e := q.next(l)
			if e == nil {
				break
			}
			q.start(e, l)
		}
	}
}

// next takes the read whose turn it is in a lane, or returns nil if there is none.
func (q *fairQueue) next(l lane) *entry {
	share := max(1, q.limit[l]*3/4)
	i := slices.IndexFunc(q.turns, func(ns *namespaceQueue) bool { return ns.inFlight[l] < share && ns.hasWaitingFor(l) })
	if i < 0 {
		return nil
	}
	ns := q.turns[i]
	q.turns = slices.Delete(q.turns, i, i+1)
	e := ns.take(l)
	ns.inFlight[l]++
	q.inFlight[l]++
	if ns.hasWaiting() {
		q.turns = append(q.turns, ns)
	}
	return e
}

// isIdle reports whether no read is waiting or in flight.
func (q *fairQueue) isIdle() bool { return len(q.namespaces) == 0 }
