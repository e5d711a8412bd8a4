package controller

import (
	"fmt"
	"slices"
	"sync"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// recovery keeps a replica unready from the first sign that etcd was restored until every watch has caught up.
//
// A watch that is merely down does not make it unready. Kong goes on serving through an
// outage of the API server, and an unready sidecar would take its Kong out of service.
type recovery struct {
	mu sync.Mutex
	// signs is how many there had been when everything was last up to date.
	signs uint64
}

// err says what has yet to be read again, or returns nil.
func (r *recovery) err(from Cluster) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	kindSigns, kinds := from.Informers.Health.Restoration()
	references := from.Tracker.Stats()
	signs := kindSigns + references.SignsOfRestore
	if signs > r.signs && (len(kinds) > 0 || references.Behind > 0) {
		return fmt.Errorf("etcd seems to have been restored; yet to be read again are %d referenced objects, and the kinds %v",
			references.Behind, kinds)
	}
	r.signs = signs
	return nil
}

// KindsBehind returns the kinds whose watch has broken and not yet caught up. One that is forbidden or not installed is not among them.
func (r *Runner) KindsBehind() []object.Kind {
	_, kinds := r.shared.live.Informers.Health.Restoration()
	return kinds
}

// ReconcileEverything brings the store up to date with the cache. As at the start, progress returns
// nil once each object has been reconciled and its Secrets have had an answer. The caller must call stop.
func (r *Runner) ReconcileEverything() (progress func() error, stop func()) {
	everything := slices.Concat(r.shared.store.IDs(), r.cachedKeys())
	barrier := newStartupBarrier(1, func(store.Phase) {})
	barrier.addKind(everything)
	r.shared.catchUp.Store(barrier)
	for _, id := range everything {
		r.shared.enqueue(id)
	}
	return barrier.err, func() { r.shared.catchUp.Store(nil) }
}

// restoreTicket ties a reconcile to the barrier of ReconcileEverything. The zero value is for one that nobody waits for.
type restoreTicket struct {
	barrier *startupBarrier
	ticket  startUpTicket
}

func (s *shared) restoreTicketFor(id object.ID) restoreTicket {
	barrier := s.catchUp.Load()
	if barrier == nil {
		return restoreTicket{}
	}
	return restoreTicket{barrier: barrier, ticket: barrier.begin(id)}
}

func (t restoreTicket) add(woken ...object.ID) {
	if t.ticket.initial {
		t.barrier.add(woken...)
	}
}

func (t restoreTicket) end(id object.ID, lacks string) {
	if t.ticket.initial {
		t.barrier.end(id, t.ticket, lacks)
	}
}
