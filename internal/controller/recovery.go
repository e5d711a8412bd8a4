package controller

import (
	"fmt"
	"sync"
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
