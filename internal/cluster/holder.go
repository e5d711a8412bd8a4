package cluster

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// Holder has Services and their EndpointSlices kept in a Cache that would otherwise not have them. An ID
// is of the kind [object.Service] or [object.ServiceEndpoints]. It is safe for concurrent use.
type Holder struct {
	cache   *Cache
	bit     uint8
	changed func(object.ID)
}

// Holding is what is known under an ID.
type Holding struct {
	// Known is false until a read has succeeded. That must never be taken for "absent".
	Known bool
	// Err, if it is not known, says why the last attempt has failed. It is nil while the first is under way.
	Err error
	// Objects are the Service or its EndpointSlices, sorted by name.
	Objects []object.Object
}

// NewHolder returns a holder whose listener is told of each answer and each change. The listener must be quick, and must not
// call a Holder. A cache can have eight holders, and gets them before its informers start.
func (c *Cache) NewHolder(changed func(object.ID)) *Holder {
	h := &Holder{cache: c, bit: 1 << len(c.holders), changed: changed}
	c.holders = append(c.holders, h)
	return h
}

func (c *Cache) notify(holders uint8, id object.ID) {
	for _, h := range c.holders {
		if holders&h.bit != 0 {
			h.changed(id)
		}
	}
}

// followerOf returns nil if the cache has all that it will ever have under the ID.
func (c *Cache) followerOf(id object.ID) *follower {
	switch {
	case !canBeService(id):
		return nil
	case id.Kind == object.ServiceEndpoints:
		return inNamespace(c.followers[object.EndpointSlice], id.Namespace)
	default:
		return inNamespace(c.followers[id.Kind], id.Namespace)
	}
}

// Hold has an ID followed until it is released, and returns what is known now. It never waits.
//
// An absence counts as known only if it was read after the given time, which may be zero. So an
// object that was created before then is found, even if the watch has not delivered it yet.
func (h *Holder) Hold(id object.ID, absentAfter time.Time) Holding {
	f := h.cache.followerOf(id)
	switch {
	case f != nil:
		return f.hold(types.NamespacedName{Namespace: id.Namespace, Name: id.Name}, h.bit, absentAfter)
	case id.Kind == object.ServiceEndpoints:
		return Holding{Known: true, Objects: h.cache.EndpointSlices(id.As(object.Service))}
	}
	if service := h.cache.Get(id); service != nil {
		return Holding{Known: true, Objects: []object.Object{service}}
	}
	return Holding{Known: true}
}

// Release undoes Hold, however often that was called. Once no holder has an ID, nothing of it is kept.
func (h *Holder) Release(id object.ID) {
	if f := h.cache.followerOf(id); f != nil {
		f.release(types.NamespacedName{Namespace: id.Namespace, Name: id.Name}, h.bit)
	}
}

func (f *follower) hold(service types.NamespacedName, holder uint8, absentAfter time.Time) Holding {
	f.mu.Lock()
	defer f.mu.Unlock()
	name := f.held.names[service]
	if name == nil {
		name = &heldName{service: service}
		f.held.names[service] = name
	}
	name.holders |= holder
	objects := slices.DeleteFunc(f.held.objectsOf(service), object.IsDeleted)
	if name.readAt.IsZero() || len(objects) == 0 && name.readAt.Before(absentAfter) {
		f.requestLocked(name)
		f.dispatchLocked()
		return Holding{Err: cmp.Or(name.err, f.positionErr)}
	}
	return Holding{Known: true, Objects: objects}
}

func (f *follower) release(service types.NamespacedName, holder uint8) {
	f.mu.Lock()
	defer f.mu.Unlock()
	name := f.held.names[service]
	if name == nil {
		return
	}
	name.holders &^= holder
	if name.holders == 0 {
		f.held.drop(name)
		f.health.setRereading(f.held.outdated > 0)
	}
}

// HoldingState says what is known under an ID. Its values are fit for a metric's label.
type HoldingState string

// The states of a holding. For EndpointSlices, "present" means that there is at least one.
const (
	HoldingUnknown HoldingState = "unknown"
	HoldingPresent HoldingState = "present"
	HoldingAbsent  HoldingState = "absent"
)

// States counts the holder's IDs for each followed kind, by their state. It takes time in proportion to their number.
func (h *Holder) States() map[object.Kind]map[HoldingState]int {
	states := map[object.Kind]map[HoldingState]int{}
	for kind, followers := range h.cache.followers {
		states[kind] = map[HoldingState]int{HoldingUnknown: 0, HoldingPresent: 0, HoldingAbsent: 0}
		for _, f := range followers {
			f.countStates(h.bit, states[kind])
		}
	}
	return states
}

func (f *follower) countStates(holder uint8, counts map[HoldingState]int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for service, name := range f.held.names {
		switch {
		case name.holders&holder == 0:
		case name.readAt.IsZero():
			counts[HoldingUnknown]++
		case len(slices.DeleteFunc(f.held.objectsOf(service), object.IsDeleted)) > 0:
			counts[HoldingPresent]++
		default:
			counts[HoldingAbsent]++
		}
	}
}

// BeginReads lets held IDs be read. It is called once the initial ones are all
// held, since only then can it be told whether a list is cheaper than reads by name.
func (i *Informers) BeginReads() {
	for _, followers := range i.Cache.followers {
		for _, f := range followers {
			f.mu.Lock()
			f.mayRead = true
			f.dispatchLocked()
			f.mu.Unlock()
		}
	}
}
