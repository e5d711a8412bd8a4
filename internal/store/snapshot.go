package store

import (
	"maps"
	"slices"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Phase says how far the initial state has been loaded.
type Phase int

const (
	// Loading means that objects are missing. No Kong may be given this state.
	Loading Phase = iota
	// Overdue means that every object is there, but some references could not be
	// read in time. That is better than nothing, but not better than what a Kong already has.
	Overdue
	// Complete means that every initial object and its references have been settled.
	Complete
)

// Snapshot is the store at one moment. It never changes, and neither may the objects that it hands out.
type Snapshot struct {
	// Phase says whether the snapshot is fit to be pushed.
	Phase Phase
	// ChangedAt is the time of the first change since the snapshot before it.
	ChangedAt time.Time

	objects   map[object.Kind]frozenKind
	results   map[reftrack.Ref]*reftrack.Result
	endpoints map[types.NamespacedName][]*discoveryv1.EndpointSlice
	delayed   map[object.ID]Delayed
}

type stored struct {
	object   object.Object
	refs     []reftrack.Ref
	granted  []object.ID
	revision uint64
}

// Delayed is a version of an object that is kept out of the store because one of its references cannot be read.
type Delayed struct {
	Object object.Object
	Cause  string
}

// Get returns the object of type T with that name.
func Get[T object.Object](s *Snapshot, namespace, name string) (obj T, ok bool) {
	obj, ok = s.Object(object.ID{Kind: object.KindFor[T](), Namespace: namespace, Name: name}).(T)
	return obj, ok
}

// All returns the objects of type T, oldest first.
func All[T object.Object](s *Snapshot) []T {
	ordered := s.objects[object.KindFor[T]()].oldestFirst()
	all := make([]T, len(ordered))
	for i, obj := range ordered {
		all[i], _ = obj.(T)
	}
	return all
}

// OfKinds returns the objects of several kinds, oldest first.
func (s *Snapshot) OfKinds(kinds ...object.Kind) (all []object.Object) {
	for _, kind := range kinds {
		all = append(all, s.objects[kind].oldestFirst()...)
	}
	slices.SortStableFunc(all, object.OldestFirst)
	return all
}

// Object returns the object, or nil.
func (s *Snapshot) Object(id object.ID) object.Object {
	if entry := s.objects[id.Kind].byName[keyOf(id)]; entry != nil {
		return entry.object
	}
	return nil
}

// EndpointSlices returns the slices of a Service that is in use.
func (s *Snapshot) EndpointSlices(namespace, service string) []*discoveryv1.EndpointSlice {
	return s.endpoints[types.NamespacedName{Namespace: namespace, Name: service}]
}

// References returns the references that an object has declared.
func (s *Snapshot) References(referrer object.ID) []reftrack.Ref {
	if entry := s.objects[referrer.Kind].byName[keyOf(referrer)]; entry != nil {
		return entry.refs
	}
	return nil
}

// Resolve returns what is known of a reference. It is the only way to a held
// Secret, and is closed to any object that has not declared the reference.
func (s *Snapshot) Resolve(referrer object.ID, ref reftrack.Ref) (result reftrack.Result, declared bool) {
	if !slices.Contains(s.References(referrer), ref) {
		return reftrack.Result{Ref: ref}, false
	}
	return *s.results[ref], true
}

// Revision returns a number that changes when the object or anything that it
// references does, status aside. It is zero for an object that is not stored.
func (s *Snapshot) Revision(id object.ID) uint64 {
	entry := s.objects[id.Kind].byName[keyOf(id)]
	if entry == nil {
		return 0
	}
	// Revisions only grow, and so does their sum until the object itself changes.
	var sum uint64
	for _, ref := range entry.refs {
		sum += s.results[ref].Revision
	}
	return entry.revision<<32 ^ sum
}

// Delayed returns the versions that wait for a reference that cannot be read, in no order.
func (s *Snapshot) Delayed() []Delayed { return slices.Collect(maps.Values(s.delayed)) }

func keyOf(id object.ID) types.NamespacedName {
	return types.NamespacedName{Namespace: id.Namespace, Name: id.Name}
}
