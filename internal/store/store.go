// Package store holds the objects that are ours and the Secrets held for them,
// and hands out immutable snapshots of both.
package store

import (
	"maps"
	"slices"
	"sync"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Store is written by the reconcilers and read through snapshots. It is safe for concurrent use.
type Store struct {
	mu        sync.Mutex
	phase     Phase
	objects   map[object.Kind]*kindTable
	results   table[reftrack.Ref, *reftrack.Result]
	endpoints table[types.NamespacedName, []*discoveryv1.EndpointSlice]
	delayed   table[object.ID, Delayed]
	referrers map[reftrack.Ref]int // How often the stored objects name each of results.
	revision  uint64

	latest    *Snapshot // Nil after a change.
	changed   chan struct{}
	changedAt time.Time
}

// New returns an empty store in the phase Loading.
func New() *Store {
	return &Store{objects: map[object.Kind]*kindTable{}, referrers: map[reftrack.Ref]int{}}
}

// Snapshot returns the current state, and a channel that the next change closes.
// While nothing changes it returns the same pointer.
func (s *Store) Snapshot() (*Snapshot, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.latest != nil {
		return s.latest, s.changed
	}
	s.changed = make(chan struct{})
	s.latest = &Snapshot{Phase: s.phase, ChangedAt: s.changedAt}
	if s.phase == Loading { // Nobody may use it, so it need not cost a copy of each table.
		return s.latest, s.changed
	}
	s.latest.results, s.latest.endpoints, s.latest.delayed = s.results.share(), s.endpoints.share(), s.delayed.share()
	s.latest.objects = make(map[object.Kind]frozenKind, len(s.objects))
	for kind, t := range s.objects {
		s.latest.objects[kind] = t.freeze()
	}
	return s.latest, s.changed
}

// Advance moves the store to a later phase.
func (s *Store) Advance(phase Phase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if phase > s.phase {
		s.phase = phase
		s.changedLocked()
	}
}

// Stored returns the stored version of an object and its references, or nil.
func (s *Store) Stored(id object.ID) (object.Object, []reftrack.Ref) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry := s.tableLocked(id.Kind).m[keyOf(id)]; entry != nil {
		return entry.object, entry.refs
	}
	return nil, nil
}

// Put stores an object together with all that it references, in one step.
// granted are the objects of other namespaces that it may use.
func (s *Store) Put(obj object.Object, results reftrack.Results, granted ...object.ID) {
	id := object.IDOf(obj)
	refs := make([]reftrack.Ref, len(results))
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, result := range results {
		refs[i] = result.Ref
		s.referrers[result.Ref]++
	}
	s.refreshLocked(results)
	s.undelayLocked(id)

	objects := s.tableLocked(id.Kind)
	old := objects.m[keyOf(id)]
	if old != nil {
		s.releaseLocked(old.refs)
	}
	if old == nil || !Equivalent(old.object, obj) || !slices.Equal(old.refs, refs) || !slices.Equal(old.granted, granted) {
		s.revision++
		objects.set(keyOf(id), &stored{object: obj, refs: refs, granted: granted, revision: s.revision})
		s.changedLocked()
	} else if old.object != obj { // Keep one copy: the cache has dropped the old one.
		objects.set(keyOf(id), &stored{object: obj, refs: refs, granted: granted, revision: old.revision})
	}
}

// Delay records that obj cannot be stored yet. Its previous version stays, and
// keeps getting the changes to what it references. A cause is for people to read;
// without one the wait is the ordinary short one.
func (s *Store) Delay(obj object.Object, results reftrack.Results, cause string) {
	id := object.IDOf(obj)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.refreshLocked(results)
	if cause == "" {
		s.undelayLocked(id)
	} else if s.delayed.m[id].Cause != cause {
		s.delayed.set(id, Delayed{Object: obj, Cause: cause})
		s.changedLocked()
	}
}

// Delete removes an object, and whatever was held for it alone.
func (s *Store) Delete(id object.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.undelayLocked(id)
	objects := s.tableLocked(id.Kind)
	if old := objects.m[keyOf(id)]; old != nil {
		objects.delete(keyOf(id))
		s.releaseLocked(old.refs)
		s.changedLocked()
	}
}

// SetEndpointSlices stores the slices of a Service. None removes them.
func (s *Store) SetEndpointSlices(namespace, service string, list []*discoveryv1.EndpointSlice) {
	key := types.NamespacedName{Namespace: namespace, Name: service}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case slices.Equal(s.endpoints.m[key], list):
		return
	case len(list) == 0:
		s.endpoints.delete(key)
	default:
		s.endpoints.set(key, list)
	}
	s.changedLocked()
}

// Equivalent reports whether two versions of an object differ in status at most.
func Equivalent(a, b object.Object) bool {
	if a.GetUID() != b.GetUID() {
		return false
	}
	if a.GetGeneration() == 0 { // The kind does not count its changes.
		return a.GetResourceVersion() == b.GetResourceVersion()
	}
	return a.GetGeneration() == b.GetGeneration() &&
		maps.Equal(a.GetLabels(), b.GetLabels()) && maps.Equal(a.GetAnnotations(), b.GetAnnotations())
}

// refreshLocked keeps one result per reference for all its referrers, so that no
// snapshot has two versions of a Secret. Reconcilers race, and the later result wins.
func (s *Store) refreshLocked(results reftrack.Results) {
	for _, result := range results {
		if old := s.results.m[result.Ref]; s.referrers[result.Ref] > 0 && (old == nil || old.Revision < result.Revision) {
			s.results.set(result.Ref, new(result))
			s.changedLocked()
		}
	}
}

func (s *Store) releaseLocked(refs []reftrack.Ref) {
	for _, ref := range refs {
		if s.referrers[ref]--; s.referrers[ref] == 0 {
			delete(s.referrers, ref)
			s.results.delete(ref)
		}
	}
}

func (s *Store) undelayLocked(id object.ID) {
	if _, ok := s.delayed.m[id]; ok {
		s.delayed.delete(id)
		s.changedLocked()
	}
}

func (s *Store) changedLocked() {
	if s.latest != nil && s.phase != Loading {
		s.latest, s.changedAt = nil, time.Now()
		close(s.changed)
	}
}

func (s *Store) tableLocked(kind object.Kind) *kindTable {
	t, ok := s.objects[kind]
	if !ok {
		t = &kindTable{}
		s.objects[kind] = t
	}
	return t
}
