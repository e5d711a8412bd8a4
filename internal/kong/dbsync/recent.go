package dbsync

import (
	"maps"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// recent has the changes that some node may not know of yet. Each is kept as the time when it will have settled.
type recent struct {
	settle time.Duration
	// guards says by scope when a guard was last written or deleted, or a service changed in a way that its next routes must wait for.
	guards map[entity.Ref]time.Time
	// departures says by scope when a route under it last gave up its requests or its service.
	departures map[entity.Ref]time.Time
	// arrivals says by host when a route last began to take requests for it.
	arrivals map[string]time.Time
	// inherited is for whatever was done before the state was read. The last leader may have been writing until then.
	inherited time.Time
}

func newRecent(settle time.Duration) recent {
	return recent{
		settle: settle, guards: map[entity.Ref]time.Time{}, departures: map[entity.Ref]time.Time{}, arrivals: map[string]time.Time{},
	}
}

func (r *recent) note(changes map[entity.Ref]time.Time, now time.Time, scopes ...entity.Ref) {
	for _, scope := range scopes {
		changes[scope] = now.Add(r.settle)
	}
}

func (r *recent) noteArrival(hosts []string, now time.Time) {
	for _, host := range keysOf(hosts) {
		r.arrivals[host] = now.Add(r.settle)
	}
}

// arrived returns when every node has the routes that have begun to take requests for some hosts.
func (r *recent) arrived(hosts []string) (at time.Time) {
	for _, host := range keysOverlapping(hosts) {
		at = later(at, r.arrivals[host])
	}
	return at
}

// restart is for a state that has just been read, whose history is not known.
func (r *recent) restart(now time.Time) {
	*r = newRecent(r.settle)
	r.inherited = now.Add(r.settle)
}

// departed returns when no node has a route any more that has left a scope.
func (r *recent) departed(scope entity.Ref) time.Time { return later(r.departures[scope], r.inherited) }

// expire drops what has settled.
func (r *recent) expire(now time.Time) {
	hasSettled := func(_ entity.Ref, at time.Time) bool { return !now.Before(at) }
	maps.DeleteFunc(r.guards, hasSettled)
	maps.DeleteFunc(r.departures, hasSettled)
	maps.DeleteFunc(r.arrivals, func(_ string, at time.Time) bool { return !now.Before(at) })
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
