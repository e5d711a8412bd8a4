package cluster

import (
	"k8s.io/apimachinery/pkg/types"
)

const (
	// servicesPerSelector is how many Services' EndpointSlices one request selects. That keeps its URL under 4 KB.
	servicesPerSelector = 50
	// minRequestsForList is the fewest reads by name that a list is considered in place of.
	minRequestsForList = 32
	// listFactor is how many objects a list may have for each name that it is taken for. That is about where it stops being
	// cheaper than reads by name, and it keeps the cost in proportion to the references.
	listFactor = 10
)

// readQueue groups the names that wait for a read into requests. Namespaces take turns. It has no lock.
type readQueue struct {
	// perRequest is how many names one request can select.
	perRequest int
	namespaces map[string]*namespaceReads
	turns      []*namespaceReads
}

// namespaceReads are the names of one namespace that wait. There is at least one.
type namespaceReads struct {
	namespace string
	waiting   []*heldName
	// isTooLarge is true if the namespace has been counted, and is not worth a list.
	isTooLarge bool
}

func (q *readQueue) push(name *heldName) *namespaceReads {
	namespace := name.service.Namespace
	reads := q.namespaces[namespace]
	if reads == nil {
		if q.namespaces == nil {
			q.namespaces = map[string]*namespaceReads{}
		}
		reads = &namespaceReads{namespace: namespace}
		q.namespaces[namespace] = reads
		q.turns = append(q.turns, reads)
	}
	reads.waiting = append(reads.waiting, name)
	return reads
}

// skipTo gives the turn to the next namespace that may read, and reports whether there is one.
func (q *readQueue) skipTo(mayRead func(namespace string) bool) bool {
	for range len(q.turns) {
		if mayRead(q.turns[0].namespace) {
			return true
		}
		q.turns = append(q.turns[1:], q.turns[0])
	}
	return false
}

// pop returns the next read of the namespace whose turn it is.
func (q *readQueue) pop() *read {
	reads := q.turns[0]
	q.turns = q.turns[1:]
	r := &read{namespace: reads.namespace, byList: !reads.isTooLarge && q.requestsFor(reads) >= minRequestsForList}
	n := len(reads.waiting)
	if !r.byList {
		n = min(n, q.perRequest)
	}
	r.add(reads.waiting[:n])
	reads.waiting = reads.waiting[n:]
	if len(reads.waiting) > 0 {
		q.turns = append(q.turns, reads)
	} else {
		delete(q.namespaces, reads.namespace)
	}
	return r
}

// popAll returns one read for all names if a list of that many objects is cheaper than reading them otherwise, or else nil.
func (q *readQueue) popAll(objects int64) *read {
	names, requests := 0, 0
	for _, reads := range q.turns {
		names += len(reads.waiting)
		requests += q.requestsFor(reads)
	}
	if requests < minRequestsForList || !isWorthAList(objects, names) {
		return nil
	}
	r := &read{byList: true}
	for _, reads := range q.turns {
		r.add(reads.waiting)
	}
	q.namespaces, q.turns = nil, nil
	return r
}

func (q *readQueue) requestsFor(reads *namespaceReads) int {
	return (len(reads.waiting) + q.perRequest - 1) / q.perRequest
}

func isWorthAList(objects int64, names int) bool { return objects <= listFactor*int64(names) }

func (r *read) add(names []*heldName) {
	if r.names == nil {
		r.names = make(map[types.NamespacedName]*heldName, len(names))
	}
	for _, name := range names {
		if !name.dropped { // It would take the place of one that has been held since.
			r.names[name.service] = name
		}
	}
}
