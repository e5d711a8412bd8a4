package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/internal/object"
)

// Ownership tells which objects of a kind are another controller's. Those are left out of the cache.
//
// One that is edited comes by again on the watch, so nothing is kept of it for that. It can also become ours
// through its owners, such as the Gateways of a route. For that case its name is kept, with theirs.
type Ownership interface {
	// Needs returns the kinds that IsForeign looks at.
	Needs() []object.Kind
	// Owners returns the objects that decide whose obj is. It is left out if they are all foreign, unless it must be kept.
	Owners(obj object.Object) (owners []object.ID, mustKeep bool)
	// IsForeign reports whether an owner is known not to be ours.
	IsForeign(owner object.ID) bool
	// Recalled is called when nothing is left out any more for an owner that [Informers.Recall] was asked about.
	Recalled(owner object.ID)
}

type ownersByName map[types.NamespacedName][]object.ID

// remainder is what is kept of the objects that are left out.
type remainder struct {
	// owners has those that may become ours through an owner.
	owners ownersByName
	// departed has those that were in the cache once.
	departed map[types.NamespacedName]types.UID
}

func newRemainder() remainder {
	return remainder{owners: ownersByName{}, departed: map[types.NamespacedName]types.UID{}}
}

// sieve leaves the objects of other controllers out of one scope. A nil sieve keeps everything.
type sieve struct {
	ownership Ownership
	// cached is what the informer has.
	cached toolscache.Store
	// needs are closed once the kinds that the ownership looks at have been listed.
	needs []<-chan struct{}
	// due gets a value when an owner of something that was left out may have become ours.
	due chan struct{}

	// The lock is held from a verdict until it is recorded, so that a recall cannot fall in between.
	mu      sync.Mutex
	leftOut remainder
	// counts says how many of those each owner has.
	counts  map[object.ID]int
	awaited map[object.ID]bool
	// recalling are the names that a list is under way for, and that the watch has not reported since it began.
	recalling map[types.NamespacedName]bool
}

func newSieve(ownership Ownership, cached toolscache.Store, needs []<-chan struct{}) *sieve {
	return &sieve{
		ownership: ownership, cached: cached, needs: needs, due: make(chan struct{}, 1),
		leftOut: newRemainder(), counts: map[object.ID]int{}, awaited: map[object.ID]bool{},
	}
}

// judge reports whether an object is kept, and otherwise returns its owners.
func (s *sieve) judge(obj object.Object) (owners []object.ID, keep bool) {
	owners, mustKeep := s.ownership.Owners(obj)
	return owners, mustKeep || s.anyMayBeOurs(owners)
}

func (s *sieve) anyMayBeOurs(owners []object.ID) bool {
	return slices.ContainsFunc(owners, func(owner object.ID) bool { return !s.ownership.IsForeign(owner) })
}

// keepsListed judges an object of a list, and notes in leftOut what has to be known of one that is not kept.
func (s *sieve) keepsListed(ctx context.Context, obj object.Object, leftOut remainder) bool {
	if s == nil {
		return true
	}
	for _, listed := range s.needs {
		select {
		case <-listed:
		case <-ctx.Done():
			return true
		}
	}
	owners, keep := s.judge(obj)
	if keep {
		return true
	}
	name := client.ObjectKeyFromObject(obj)
	if len(owners) > 0 {
		leftOut.owners[name] = owners
	}
	if s.isCached(obj) || s.hasDeparted(name, obj.GetUID()) {
		leftOut.departed[name] = obj.GetUID()
	}
	return false
}

func (s *sieve) isCached(obj object.Object) bool {
	_, found, _ := s.cached.Get(obj)
	return found
}

func (s *sieve) hasDeparted(name types.NamespacedName, uid types.UID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	departed, found := s.leftOut.departed[name]
	return found && departed == uid
}

// replace takes what a complete list has left out. No recall may be under way.
func (s *sieve) replace(leftOut remainder) {
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recalling, s.leftOut.departed = nil, leftOut.departed
	for name := range s.leftOut.owners {
		if leftOut.owners[name] == nil {
			s.recordLocked(name, nil)
		}
	}
	for name, owners := range leftOut.owners {
		s.recordLocked(name, owners)
	}
	if s.anyMayBeOurs(slices.Collect(maps.Keys(s.counts))) { // An owner has changed during the list.
		s.signal()
	}
}

func (s *sieve) hasLeftOut(obj object.Object) bool {
	if s == nil {
		return false
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.leftOut.owners[client.ObjectKeyFromObject(obj)] != nil
}

// pass sends an event on. To the informer, an object that has become another controller's is deleted.
func (s *sieve) pass(event watch.Event, send func(watch.Event)) {
	if s == nil {
		send(event)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.passLocked(event, send)
}

func (s *sieve) passLocked(event watch.Event, send func(watch.Event)) {
	obj, _ := event.Object.(object.Object)
	name := client.ObjectKeyFromObject(obj)
	delete(s.recalling, name)
	owners, keep := s.judge(obj)
	switch {
	case keep:
		send(event)
	case s.leftOut.owners[name] == nil && event.Type != watch.Added:
		if s.isCached(obj) {
			s.leftOut.departed[name] = obj.GetUID()
		}
		send(watch.Event{Type: watch.Deleted, Object: obj})
	}
	if keep || event.Type == watch.Deleted {
		owners = nil
		delete(s.leftOut.departed, name)
	}
	s.recordLocked(name, owners)
}

// recordLocked sets the owners for which an object is left out. With none, it is forgotten.
func (s *sieve) recordLocked(name types.NamespacedName, owners []object.ID) {
	former := s.leftOut.owners[name]
	delete(s.leftOut.owners, name)
	for _, owner := range owners {
		s.leftOut.owners[name] = owners
		s.counts[owner]++
	}
	for _, owner := range former {
		s.counts[owner]--
		if s.counts[owner] > 0 {
			continue
		}
		delete(s.counts, owner)
		if s.awaited[owner] {
			delete(s.awaited, owner)
			s.ownership.Recalled(owner)
		}
	}
}

func (s *sieve) signal() {
	select {
	case s.due <- struct{}{}:
	default:
	}
}
