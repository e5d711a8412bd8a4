package store

import (
	"iter"
	"maps"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// unclaimed are objects that no controller serves because they name no class. They are not ours, so
// they have no version and nothing is held for them. The store knows of them so that their owners can be told.
type unclaimed struct {
	uids    table[object.ID, types.UID]
	changes uint64
}

// SetUnclaimed records the object of an ID that no controller serves. That is nil if the object is gone, or is some controller's.
func (s *Store) SetUnclaimed(id object.ID, obj object.Object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch uid, was := s.unclaimed.uids.m[id]; {
	case obj == nil && was:
		s.unclaimed.uids.delete(id)
	case obj != nil && (!was || uid != obj.GetUID()):
		s.unclaimed.uids.set(id, obj.GetUID())
	default:
		return
	}
	s.unclaimed.changes++
	s.changedLocked()
}

// Unclaimed returns the objects that no controller serves, in no order.
func (s *Snapshot) Unclaimed() iter.Seq2[object.ID, types.UID] { return maps.All(s.unclaimed) }
