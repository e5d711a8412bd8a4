package reftrack

import (
	"context"
	"slices"
	"sync"
)

const (
	// maxPositioning keeps thousands of named watches from starting in one instant.
	maxPositioning = 64
	// maxPositioningPerNamespace leaves room, so that another namespace's next watch starts at once.
	maxPositioningPerNamespace = maxPositioning * 3 / 4
)

// positionQueue limits the watches that take a position at once. The namespaces take turns, as they
// do for reads in a fairQueue. It is safe for concurrent use.
type positionQueue struct {
	mu         sync.Mutex
	inFlight   int
	namespaces map[string]*namespacePositions
	turns      []*namespacePositions // The namespaces that have watches waiting, in the order in which they are served.
}

// namespacePositions has the watches of one namespace that need a position.
type namespacePositions struct {
	name     string
	waiting  []chan struct{} // Each is closed when its turn has come.
	inFlight int
}

func newPositionQueue() *positionQueue {
	return &positionQueue{namespaces: map[string]*namespacePositions{}}
}

// acquire waits for a turn, or until ctx ends. Unless it fails, the caller has to call release.
func (q *positionQueue) acquire(ctx context.Context, namespace string) error {
	turn := q.push(namespace)
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
	}
	wasWaiting := q.withdraw(namespace, turn)
	if !wasWaiting { // Its turn came in the same moment, and has to be passed on.
		q.release(namespace)
	}
	return ctx.Err()
}

// release ends a turn.
func (q *positionQueue) release(namespace string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	ns := q.namespaces[namespace]
	ns.inFlight--
	q.inFlight--
	q.forgetIfIdleLocked(ns)
	q.dispatchLocked()
}

func (q *positionQueue) push(namespace string) (turn chan struct{}) {
	q.mu.Lock()
	defer q.mu.Unlock()
	ns, ok := q.namespaces[namespace]
	if !ok {
		ns = &namespacePositions{name: namespace}
		q.namespaces[namespace] = ns
	}
	if len(ns.waiting) == 0 {
		q.turns = append(q.turns, ns)
	}
	turn = make(chan struct{})
	ns.waiting = append(ns.waiting, turn)
	q.dispatchLocked()
	return turn
}

// withdraw takes a watch out of the queue. It returns false if its turn has come already.
func (q *positionQueue) withdraw(namespace string, turn chan struct{}) (wasWaiting bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	ns := q.namespaces[namespace]
	i := slices.Index(ns.waiting, turn)
	if i < 0 {
		return false
	}
	ns.waiting = slices.Delete(ns.waiting, i, i+1)
	if len(ns.waiting) == 0 {
		q.turns = slices.DeleteFunc(q.turns, func(other *namespacePositions) bool { return other == ns })
	}
	q.forgetIfIdleLocked(ns)
	return true
}

func (q *positionQueue) forgetIfIdleLocked(ns *namespacePositions) {
	if len(ns.waiting) == 0 && ns.inFlight == 0 {
		delete(q.namespaces, ns.name)
	}
}

// dispatchLocked gives a turn to every watch that has room.
func (q *positionQueue) dispatchLocked() {
	for q.inFlight < maxPositioning {
		i := slices.IndexFunc(q.turns, func(ns *namespacePositions) bool { return ns.inFlight < maxPositioningPerNamespace })
		if i < 0 {
			return
		}
		ns := q.turns[i]
		q.turns = slices.Delete(q.turns, i, i+1)
		close(ns.waiting[0])
		ns.waiting[0] = nil
		ns.waiting = ns.waiting[1:]
		ns.inFlight++
		q.inFlight++
		if len(ns.waiting) > 0 {
			q.turns = append(q.turns, ns)
		}
	}
}
