package store

import (
	"slices"
	"time"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Edit is a change to an object that the graph has not finished with. An object without one is served as it is.
type Edit struct {
	// At is when the latest version was stored.
	At time.Time
	// Earlier are the versions before the latest, oldest first.
	Earlier []*Version
	// Served is the revision of the version that the last graph served, or zero if it served none.
	Served uint64
}

// Verdict is what a graph made of an Edit.
type Verdict struct {
	ID object.ID
	// Latest is the revision of the latest version that the graph saw. Later ones are not judged.
	Latest uint64
	// Served is the revision of the version that it serves, or zero.
	Served uint64
	// Keep are the revisions of other versions whose references must still be followed.
	Keep []uint64
	// Waiting is true if the latest version still lacks something, whether or not it is served.
	Waiting bool
}

// Retire drops the versions that a graph has no more use for. It changes nothing that is
// served, so it does not close the channel that came with the last snapshot.
func (s *Store) Retire(verdicts []Verdict) {
	if len(verdicts) == 0 {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, verdict := range verdicts {
		s.retireLocked(verdict)
	}
	if len(s.retired) > 0 {
		select {
		case s.onRetired <- struct{}{}:
		default:
		}
	}
}

func (s *Store) retireLocked(verdict Verdict) {
	edit, unfinished := s.versions.edits.m[verdict.ID]
	if !unfinished { // The object has been deleted since.
		return
	}
	latest := s.versions.latestOf(verdict.ID)
	next := Edit{At: edit.At, Served: verdict.Served}
	for _, version := range edit.Earlier {
		revision := version.Revision
		if revision >= verdict.Latest || revision == verdict.Served || slices.Contains(verdict.Keep, revision) {
			next.Earlier = append(next.Earlier, version)
			continue
		}
		s.retired = append(s.retired, s.references.remove(version)...)
		if !slices.Equal(version.Secrets, latest.Secrets) { // Its reconciler has Secrets to let go of.
			s.retired = append(s.retired, verdict.ID)
		}
	}
	switch {
	case verdict.Served == latest.Revision && !verdict.Waiting && len(next.Earlier) == 0:
		s.versions.edits.delete(verdict.ID)
	case next.Served != edit.Served || len(next.Earlier) != len(edit.Earlier):
		s.versions.edits.set(verdict.ID, next)
	default:
		return
	}
	s.publisher.outdated()
}

// Retired returns a channel that gets a value when TakeRetired has something to return.
func (s *Store) Retired() <-chan struct{} { return s.onRetired }

// TakeRetired returns the objects that need a reconcile because versions have been retired since the last call.
func (s *Store) TakeRetired() []object.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	retired := s.retired
	s.retired = nil
	return retired
}

// Revoke takes objects of other namespaces away from every version of an object. The loss
// of a grant thus takes effect at once, even if the object's next version has to wait.
func (s *Store) Revoke(id object.ID, lost []object.ID) {
	s.mu.Lock()
	defer s.mu.Unlock()
	versions := slices.Clone(s.versions.allOf(id))
	if len(versions) == 0 || len(lost) == 0 {
		return
	}
	last := len(versions) - 1
	for i, old := range versions {
		version := *old
		if i < last { // The latest is about to be replaced by one that says so.
			version.Denied = slices.Concat(old.Denied, slices.DeleteFunc(slices.Clone(old.Granted), func(to object.ID) bool {
				return !slices.Contains(lost, to)
			}))
			slices.SortFunc(version.Denied, object.ID.Compare)
		}
		version.Granted = slices.DeleteFunc(slices.Clone(old.Granted), func(to object.ID) bool {
			return slices.Contains(lost, to)
		})
		version.Secrets = slices.DeleteFunc(slices.Clone(old.Secrets), func(ref reftrack.Ref) bool {
			return slices.Contains(lost, object.IDOfRef(ref))
		})
		s.references.add(&version)
		s.references.remove(old)
		versions[i] = &version
	}
	s.versions.replace(id, versions[last])
	if edit, unfinished := s.versions.edits.m[id]; unfinished {
		edit.Earlier = versions[:last]
		s.versions.edits.set(id, edit)
	}
	s.removals++
	s.changedLocked()
}
