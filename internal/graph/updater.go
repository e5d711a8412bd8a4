package graph

import (
	"sync"
	"time"

	"github.com/refgate/refgate/internal/store"
)

// Updater keeps a graph in step with a store. It builds only when asked, so
// a burst of changes costs one build. It is safe for concurrent use.
type Updater struct {
	store *store.Store

	// pauseMu is not held during a build, so that Pause is quick. resumed is nil unless the updater is paused.
	pauseMu sync.Mutex
	resumed chan struct{}

	mu      sync.Mutex
	graph   *Graph
	readers map[*Reader]struct{}
	// usagesChanged is true if a reader has moved on since the graph was built.
	usagesChanged bool
}

// NewUpdater returns an updater for a store. A store can have only one.
func NewUpdater(from *store.Store) *Updater {
	return &Updater{store: from, readers: map[*Reader]struct{}{}}
}

// Current returns the graph for the store's present state, and a channel that the store's
// next change closes. A deadline closes no channel, so callers also ask once a second.
func (u *Updater) Current() (*Graph, <-chan struct{}) {
	u.mu.Lock()
	defer u.mu.Unlock()
	snapshot, changed := u.snapshotUnlessPaused()
	switch {
	case snapshot != nil:
	case u.graph != nil:
		return u.graph, changed
	default:
		snapshot = &store.Snapshot{Phase: store.Loading}
	}
	now := time.Now()
	if u.isOutdatedLocked(snapshot, now) {
		u.graph = Build(Input{Snapshot: snapshot, Previous: u.graph, Now: now, Usages: u.usagesLocked()})
		u.usagesChanged = false
		u.store.Retire(u.graph.Verdicts())
	}
	return u.graph, changed
}

// Pause makes Current return the last graph from before, until Resume. So a Kong that restarts meanwhile still gets a config.
func (u *Updater) Pause() {
	u.pauseMu.Lock()
	defer u.pauseMu.Unlock()
	u.resumed = make(chan struct{})
}

// Resume ends a Pause.
func (u *Updater) Resume() {
	u.pauseMu.Lock()
	defer u.pauseMu.Unlock()
	close(u.resumed)
	u.resumed = nil
}

func (u *Updater) snapshotUnlessPaused() (*store.Snapshot, <-chan struct{}) {
	u.pauseMu.Lock()
	defer u.pauseMu.Unlock()
	if u.resumed != nil {
		return nil, u.resumed
	}
	return u.store.Snapshot()
}

func (u *Updater) isOutdatedLocked(snapshot *store.Snapshot, now time.Time) bool {
	g := u.graph
	return g == nil || g.snapshot != snapshot ||
		u.usagesChanged && len(g.lastGood) > 0 ||
		!g.reviewAt.IsZero() && !now.Before(g.reviewAt)
}

func (u *Updater) usagesLocked() (usages []Usage) {
	for reader := range u.readers {
		for _, usage := range []*Usage{reader.built, reader.accepted} {
			if usage != nil {
				usages = append(usages, *usage)
			}
		}
	}
	return usages
}

// Reader is one maker of configs. What it has built, and what Kong accepted of
// that, are inputs of the next graph: they say which last good versions to keep.
type Reader struct {
	updater         *Updater
	built, accepted *Usage // The updater's lock guards these.
}

// NewReader adds a reader. It starts with the usages of its predecessor, which may be nil.
func (u *Updater) NewReader(predecessor *Reader) *Reader {
	u.mu.Lock()
	defer u.mu.Unlock()
	reader := &Reader{updater: u}
	if predecessor != nil {
		reader.built, reader.accepted = predecessor.built, predecessor.accepted
	}
	u.readers[reader] = struct{}{}
	return reader
}

// Built records the usage of the reader's newest config.
func (r *Reader) Built(usage Usage) { r.update(func() { r.built = &usage }) }

// Accepted records the usage of the newest config that a Kong has taken.
func (r *Reader) Accepted(usage Usage) { r.update(func() { r.accepted = &usage }) }

// Close removes the reader.
func (r *Reader) Close() { r.update(func() { delete(r.updater.readers, r) }) }

func (r *Reader) update(change func()) {
	r.updater.mu.Lock()
	defer r.updater.mu.Unlock()
	change()
	r.updater.usagesChanged = true
}
