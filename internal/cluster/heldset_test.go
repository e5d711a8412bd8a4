package cluster

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// race is an API server with a few EndpointSlices, and a heldSet whose events and answers arrive in any order.
type race struct {
	t      *testing.T
	random *rand.Rand
	held   *heldSet
	// history has the server's slices by name, at each version. Version 0 is never given out.
	history []map[string]object.Object
	// events are those that the watch has yet to deliver, and watched is how far it has come.
	events  []raceEvent
	watched int
	reads   []raceRead
}

type raceEvent struct {
	obj     object.Object
	deleted bool
}

type raceRead struct {
	*read
	// oldest is the earliest version that the server may answer with.
	oldest int
}

func (r *race) service() types.NamespacedName {
	return types.NamespacedName{Namespace: "shop", Name: fmt.Sprint("service-", r.random.IntN(3))}
}

func (r *race) write() {
	state, version := maps.Clone(r.history[len(r.history)-1]), strconv.Itoa(len(r.history))
	name := fmt.Sprint("slice-", r.random.IntN(4))
	slice := &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: name, ResourceVersion: version}}
	deleted := state[name] != nil && r.random.IntN(4) == 0
	if deleted {
		slice.SetSelfLink(ServiceOf(state[name]).Name)
		delete(state, name)
	} else {
		slice.SetSelfLink(r.service().Name)
		state[name] = slice
	}
	r.history, r.events = append(r.history, state), append(r.events, raceEvent{slice, deleted})
}

func (r *race) deliver() {
	if len(r.events) > 0 {
		r.held.observe(r.events[0].obj, r.events[0].deleted)
		r.events, r.watched = r.events[1:], r.watched+1
	}
}

func (r *race) holdOrRelease() {
	service := r.service()
	if name := r.held.names[service]; name != nil {
		r.held.drop(name)
		return
	}
	r.held.names[service] = &heldName{service: service}
	r.beginRead(r.held.names[service])
}

func (r *race) beginRead(name *heldName) {
	name.busy = true
	next := &read{namespace: "shop"}
	next.add([]*heldName{name})
	r.held.begin(next)
	r.reads = append(r.reads, raceRead{read: next, oldest: r.watched})
}

func (r *race) answer() {
	if len(r.reads) == 0 {
		return
	}
	i := r.random.IntN(len(r.reads))
	answered := r.reads[i]
	r.reads = slices.Delete(r.reads, i, i+1)
	if !r.held.end(answered.read) {
		for _, name := range answered.names {
			r.beginRead(name)
		}
		return
	}
	version := answered.oldest + r.random.IntN(len(r.history)-answered.oldest)
	var found []object.Object
	for _, name := range slices.Sorted(maps.Keys(r.history[version])) {
		if obj := r.history[version][name]; answered.names[r.held.serviceOf(obj)] != nil {
			found = append(found, obj)
		}
	}
	r.held.accept(answered.read, found, strconv.Itoa(version))
}

// skipAhead is a watch that takes a new position, and so never delivers what it had yet to.
func (r *race) skipAhead() {
	r.held.losePosition()
	r.events, r.watched = nil, len(r.history)-1
	byName := func(a, b *heldName) int {
		return object.ID{Name: a.service.Name}.Compare(object.ID{Name: b.service.Name})
	}
	for _, name := range slices.SortedFunc(maps.Values(r.held.names), byName) {
		if !name.busy {
			r.beginRead(name)
		}
	}
}

// settle delivers everything, and requires exactly the slices of the held names to be held, as the server has them.
func (r *race) settle() {
	for len(r.events) > 0 || len(r.reads) > 0 {
		[]func(){r.deliver, r.answer}[r.random.IntN(2)]()
	}
	var want []any
	for _, obj := range r.history[len(r.history)-1] {
		if r.held.names[r.held.serviceOf(obj)] != nil {
			want = append(want, obj)
		}
	}
	require.ElementsMatch(r.t, want, r.held.objects.List())
	require.Zero(r.t, r.held.outdated)
	require.Empty(r.t, r.held.reads)
}

func TestHeldSlicesEndUpAsTheServerHasThemInAnyOrderOfEventsAndAnswers(t *testing.T) {
	for seed := range uint64(1000) {
		r := &race{
			t: t, random: rand.New(rand.NewPCG(seed, 1)), held: newHeldSet(object.EndpointSlice),
			history: []map[string]object.Object{{}, {}}, watched: 1,
		}
		steps := []func(){r.write, r.write, r.write, r.deliver, r.deliver, r.holdOrRelease, r.answer, r.answer}
		for range 3 {
			for range 25 {
				steps[r.random.IntN(len(steps))]()
				if r.random.IntN(40) == 0 {
					r.skipAhead()
				}
			}
			r.settle()
		}
	}
}

func TestEventsThatAReadHasHadDoNotTakeASliceBackInTime(t *testing.T) {
	slice := func(version string) object.Object {
		s := &discoveryv1.EndpointSlice{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "web-1", ResourceVersion: version}}
		s.SetSelfLink("web")
		return s
	}
	held, name := newHeldSet(object.EndpointSlice), &heldName{service: types.NamespacedName{Namespace: "shop", Name: "web"}}
	held.names[name.service] = name
	first := &read{namespace: "shop"}
	first.add([]*heldName{name})
	held.begin(first)
	require.True(t, held.end(first))
	held.accept(first, []object.Object{slice("12")}, "15")

	require.Empty(t, held.observe(slice("9"), true))
	require.Empty(t, held.observe(slice("11"), false))
	require.Equal(t, []object.Object{slice("12")}, held.objectsOf(name.service))
	require.Equal(t, []*heldName{name}, held.observe(slice("16"), false))
	require.Equal(t, []object.Object{slice("16")}, held.objectsOf(name.service))
}
