// Package store holds the latest version of each object that is ours and the state
// of its references, and hands out immutable snapshots of both.
//
// The store does not decide which version is served; package graph does. Until the
// graph has moved on from an earlier version, the store keeps that one too, and
// goes on following its references.
package store

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Store is written by the reconcilers and read through snapshots. It is safe for concurrent use.
type Store struct {
	// Observer may be set before anything is stored.
	Observer Observer

	mu         sync.Mutex
	phase      Phase
	versions   versions
	references references
	questions  questions
	unreadable table[Scope, struct{}]
	unclaimed  unclaimed
	// removals counts the changes that no Edit records: objects deleted and grants revoked.
	removals uint64

	// retired are the objects that need a reconcile because a version was retired.
	retired   []object.ID
	onRetired chan struct{}
	publisher publisher
}

// New returns an empty store in the phase Loading.
func New() *Store {
	return &Store{versions: versions{latest: map[object.Kind]*kindTable{}}, onRetired: make(chan struct{}, 1)}
}

// Update is a reconciler's account of one object.
type Update struct {
	Version Version
	// Secrets must have a result for each of Version.Secrets, and may have more.
	Secrets reftrack.Results
	// Initial marks a version of the initial state, and counts only while the store is loading. The
	// start-up barrier sees to it that what such a version uses is loaded, so it is served without a wait.
	Initial bool
	// Questions are asked if the version is new.
	Questions []Question
}

// Put stores the latest version of an object. It returns the objects that now need a reconcile: those
// that it has questions about, and those of an on-demand kind that have gained their first user or lost their last.
func (s *Store) Put(id object.ID, update Update) (wake []object.ID) {
	version := new(update.Version) // A pointer into the update would keep these copies of its Secrets in memory.
	if s.Observer != nil {
		s.Observer.Stored(id, version, update.Secrets)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	old := s.versions.latestOf(id)
	switch {
	case update.Initial && s.phase == Loading:
		wake = s.replaceLocked(id, version)
	case old != nil && old.SameContent(version) && old.Doubt == version.Doubt:
		s.refreshLocked(id, old, version)
	default:
		wake = s.editLocked(id, old, version, update)
	}
	if s.references.record(update.Secrets) {
		s.changedLocked()
	}
	return wake
}

// replaceLocked stores a version in place of all others, which is right while nothing is served yet.
func (s *Store) replaceLocked(id object.ID, version *Version) (wake []object.ID) {
	wake = s.references.add(version)
	wake = append(wake, s.removeLocked(id)...)
	s.versions.add(id, version)
	return wake
}

// refreshLocked takes the new copy of an unchanged object, since the cache has dropped the old one.
func (s *Store) refreshLocked(id object.ID, old, version *Version) {
	if old.Object != version.Object || !slices.Equal(old.Members, version.Members) {
		version.Revision = old.Revision
		s.versions.replace(id, version)
	}
}

// editLocked stores a new version beside the earlier ones.
func (s *Store) editLocked(id object.ID, old, version *Version, update Update) (wake []object.ID) {
	edit, unfinished := s.versions.edits.m[id]
	if old != nil {
		edit.Earlier = append(slices.Clip(edit.Earlier), old)
		if !unfinished {
			edit.Served = old.Revision
		}
	}
	if !unfinished || !old.SameContent(version) { // Another doubt does not put the deadline off.
		edit.At = time.Now()
	}
	s.versions.edits.set(id, edit)
	wake = s.references.add(version)
	s.versions.add(id, version)

	s.questions.withdraw(id, old, version)
	for _, question := range update.Questions {
		s.questions.ask(id, question, version.Revision)
		wake = append(wake, question.About)
	}
	s.changedLocked()
	return wake
}

// Delete removes an object, and whatever was held for it alone. It returns what Put does.
func (s *Store) Delete(id object.ID) (wake []object.ID) {
	if s.Observer != nil {
		s.Observer.Deleted(id)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.removeLocked(id)
}

func (s *Store) removeLocked(id object.ID) (wake []object.ID) {
	latest := s.versions.latestOf(id)
	if latest == nil {
		return nil
	}
	for _, version := range s.versions.allOf(id) {
		wake = append(wake, s.references.remove(version)...)
	}
	s.questions.withdraw(id, latest, nil)
	s.versions.delete(id)
	s.removals++
	s.changedLocked()
	return wake
}

// Latest returns the latest version of an object, or nil.
func (s *Store) Latest(id object.ID) *Version {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.versions.latestOf(id)
}

// Versions returns all versions of an object that are kept, oldest first.
func (s *Store) Versions(id object.ID) []*Version {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.versions.allOf(id)
}

// IDs returns the objects that are stored, in use or unclaimed, in no order. One may be repeated.
func (s *Store) IDs() []object.ID {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids := slices.AppendSeq(slices.Collect(maps.Keys(s.references.users)), maps.Keys(s.unclaimed.uids.m))
	for kind, t := range s.versions.latest {
		for key := range t.m {
			ids = append(ids, object.ID{Kind: kind, Namespace: key.Namespace, Name: key.Name})
		}
	}
	return ids
}

// IsServed reports whether an object is stored, and its latest version is known to need no wait.
func (s *Store) IsServed(id object.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, unfinished := s.versions.edits.m[id]
	return !unfinished && s.versions.latestOf(id) != nil
}

// IsUsed reports whether any version that is kept uses an object of an on-demand kind.
func (s *Store) IsUsed(id object.ID) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.references.users[id] > 0
}

// Advance moves the store to a later phase.
func (s *Store) Advance(phase Phase) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if phase > s.phase {
		if s.phase == Loading {
			s.versions.initial = s.versions.revision
		}
		s.phase = phase
		s.changedLocked()
	}
}

// changedLocked tells the readers of a change. While the store is loading they have no use for it.
func (s *Store) changedLocked() {
	if s.phase != Loading {
		s.publisher.changed()
	}
}
