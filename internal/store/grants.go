package store

import (
	"slices"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Granted returns the objects of other namespaces that the stored version of an object may use.
func (s *Store) Granted(id object.ID) []object.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	if entry := s.tableLocked(id.Kind).m[keyOf(id)]; entry != nil {
		return entry.granted
	}
	return nil
}

// Revoke takes objects of other namespaces away from the stored version of an object.
func (s *Store) Revoke(id object.ID, lost []object.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	objects := s.tableLocked(id.Kind)
	old := objects.m[keyOf(id)]
	if old == nil || len(lost) == 0 {
		return
	}
	s.revision++
	entry := &stored{object: old.object, revision: s.revision}
	entry.granted = slices.DeleteFunc(slices.Clone(old.granted), func(to object.ID) bool { return slices.Contains(lost, to) })
	for _, ref := range old.refs {
		if slices.Contains(lost, object.IDOfRef(ref)) {
			s.releaseLocked([]reftrack.Ref{ref})
		} else {
			entry.refs = append(entry.refs, ref)
		}
	}
	objects.set(keyOf(id), entry)
	s.changedLocked()
}

// IsGranted reports whether an object may use one in another namespace. The verdict is
// stored with the referrer, so no snapshot has a grant without what it lets in.
func (s *Snapshot) IsGranted(from, to object.ID) bool {
	entry := s.objects[from.Kind].byName[keyOf(from)]
	return entry != nil && slices.Contains(entry.granted, to)
}
