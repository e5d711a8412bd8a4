package store

import (
	"iter"
	"maps"
	"time"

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

// Snapshot is the store at one moment. It never changes, and neither may what it hands out.
type Snapshot struct {
	// Phase says whether the snapshot is fit to be pushed. One that is Loading is empty.
	Phase Phase
	// ChangedAt is the time of the first change since the snapshot before it.
	ChangedAt time.Time
	// Removals, SecretChanges and UnclaimedChanges count the changes that leave no Edit behind.
	Removals, SecretChanges, UnclaimedChanges uint64
	// InitialRevision is the highest of the initial state. Up to there, revisions say only in which order objects were read.
	InitialRevision uint64

	latest     map[object.Kind]frozenKind
	edits      map[object.ID]Edit
	secrets    map[reftrack.Ref]*reftrack.Result
	questions  map[questionKey]OpenQuestion
	unreadable map[Scope]struct{}
	unclaimed  map[object.ID]types.UID
}

// Snapshot returns the current state, and a channel that the next change closes.
// While nothing changes it returns the same pointer.
func (s *Store) Snapshot() (*Snapshot, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.publisher.snapshot == nil {
		s.publisher.publish(s.snapshotLocked())
	}
	return s.publisher.snapshot, s.publisher.next
}

func (s *Store) snapshotLocked() *Snapshot {
	if s.phase == Loading { // Nobody may use it, so it need not cost a copy of each table.
		return &Snapshot{}
	}
	snapshot := &Snapshot{
		Phase:         s.phase,
		Removals:      s.removals,
		SecretChanges: s.references.changes,
		latest:        make(map[object.Kind]frozenKind, len(s.versions.latest)),
		edits:         s.versions.edits.share(),
		secrets:       s.references.results.share(),
		questions:     s.questions.open.share(),
		unreadable:    s.unreadable.share(),

		InitialRevision:  s.versions.initial,
		UnclaimedChanges: s.unclaimed.changes,
		unclaimed:        s.unclaimed.uids.share(),
	}
	for kind, t := range s.versions.latest {
		snapshot.latest[kind] = t.freeze()
	}
	return snapshot
}

// publisher keeps the last snapshot for as long as it is current, and tells its readers of the next change.
type publisher struct {
	snapshot  *Snapshot     // Nil if it is out of date.
	next      chan struct{} // Nil once it has been closed.
	changedAt time.Time
}

func (p *publisher) publish(snapshot *Snapshot) {
	snapshot.ChangedAt = p.changedAt
	p.snapshot = snapshot
	if p.next == nil {
		p.next = make(chan struct{})
	}
}

func (p *publisher) outdated() { p.snapshot = nil }

func (p *publisher) changed() {
	p.outdated()
	if p.next != nil {
		close(p.next)
		p.next, p.changedAt = nil, time.Now()
	}
}

// Latest returns the latest version of an object, or nil.
func (s *Snapshot) Latest(id object.ID) *Version { return s.latest[id.Kind].byName[keyOf(id)] }

// OfKind returns the latest versions of a kind, in no order.
func (s *Snapshot) OfKind(kind object.Kind) iter.Seq2[object.ID, *Version] {
	return func(yield func(object.ID, *Version) bool) {
		for key, version := range s.latest[kind].byName {
			if !yield(object.ID{Kind: kind, Namespace: key.Namespace, Name: key.Name}, version) {
				return
			}
		}
	}
}

// OldestFirst returns the latest versions of a kind that have an object, by its age.
func (s *Snapshot) OldestFirst(kind object.Kind) []*Version {
	if len(s.latest[kind].byName) == 0 {
		return nil
	}
	return s.latest[kind].oldestFirst()
}

// Edit returns the unfinished edit of an object, if it has one.
func (s *Snapshot) Edit(id object.ID) (Edit, bool) {
	edit, unfinished := s.edits[id]
	return edit, unfinished
}

// Edits returns all unfinished edits, in no order.
func (s *Snapshot) Edits() iter.Seq2[object.ID, Edit] { return maps.All(s.edits) }

// Questions returns the open questions, in no order.
func (s *Snapshot) Questions() iter.Seq[OpenQuestion] { return maps.Values(s.questions) }

// Secret returns what is known of a Secret or ConfigMap. It is Unknown if no version references it.
func (s *Snapshot) Secret(ref reftrack.Ref) reftrack.Result {
	if result := s.secrets[ref]; result != nil {
		return *result
	}
	return reftrack.Result{Ref: ref}
}

// ChangedSecrets returns the states that Secrets had in an earlier snapshot and have no longer, in no order.
func (s *Snapshot) ChangedSecrets(earlier *Snapshot) (states reftrack.Results) {
	if earlier.SecretChanges == s.SecretChanges {
		return nil
	}
	for ref, old := range earlier.secrets {
		if now := s.secrets[ref]; now != nil && now != old {
			states = append(states, *old)
		}
	}
	return states
}
