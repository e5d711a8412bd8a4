package cluster

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

func (q *readQueue) pushMany(namespace string, n int) (reads *namespaceReads) {
	for i := range n {
		reads = q.push(&heldName{service: types.NamespacedName{Namespace: namespace, Name: fmt.Sprint("service-", i)}})
	}
	return reads
}

func (q *readQueue) isEmpty() bool { return len(q.turns) == 0 }

func (q *readQueue) drain() (reads []string) {
	for !q.isEmpty() {
		r := q.pop()
		reads = append(reads, fmt.Sprintf("%s %d list=%t", r.namespace, len(r.names), r.byList))
	}
	return reads
}

func TestNamespacesTakeTurnsAtReads(t *testing.T) {
	q := &readQueue{perRequest: 50}
	q.pushMany("greedy", 120)
	q.pushMany("modest", 1)
	assert.Equal(t, []string{"greedy 50 list=false", "modest 1 list=false", "greedy 50 list=false", "greedy 20 list=false"}, q.drain())
	assert.Empty(t, q.namespaces)
}

func TestManyNamesOfANamespaceAreReadByAListUnlessItIsTooLarge(t *testing.T) {
	q := &readQueue{perRequest: 1}
	q.pushMany("shop", minRequestsForList)
	assert.Equal(t, []string{"shop 32 list=true"}, q.drain())

	q.pushMany("shop", minRequestsForList).isTooLarge = true
	assert.Len(t, q.drain(), minRequestsForList)
}

func TestEverythingIsListedOnlyInProportionToTheReferences(t *testing.T) {
	for _, tc := range []struct {
		names   int
		objects int64
		isList  bool
	}{{names: 31, objects: 31}, {names: 32, objects: 320, isList: true}, {names: 32, objects: 321}} {
		q := &readQueue{perRequest: 1}
		q.pushMany("shop", tc.names-1)
		q.pushMany("blog", 1)
		assert.Equal(t, tc.isList, q.popAll(tc.objects) != nil, "%+v", tc)
		assert.Equal(t, tc.isList, q.isEmpty(), "%+v", tc)
	}
}

// A failed read is queued again after its pause, even if its name has been released and held anew meanwhile.
func TestReleasedNameDoesNotTakeTheReadOfItsSuccessor(t *testing.T) {
	held, web := newHeldSet(object.EndpointSlice), types.NamespacedName{Namespace: "shop", Name: "web"}
	released, successor := &heldName{service: web}, &heldName{service: web}
	held.names[web] = released
	held.drop(released)
	held.names[web] = successor

	r := &read{}
	r.add([]*heldName{successor, released})
	assert.Same(t, successor, r.names[web])
}
