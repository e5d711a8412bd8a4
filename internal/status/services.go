package status

import (
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

// services holds the Services that status depends on, whether or not a route uses them: those whose addresses
// are published, those that a policy's status lists, and those with a Warning to clear. It is safe for concurrent use.
type services struct {
	holder *cluster.Holder

	mu sync.Mutex
	// held says for each whether it has been asked for since the last sweep.
	held map[object.ID]bool
}

// newServices returns services that call changed when one of them has been read, or has changed.
func newServices(cache *cluster.Cache, changed func()) *services {
	return &services{holder: cache.NewHolder(func(object.ID) { changed() }), held: map[object.ID]bool{}}
}

// get returns a Service, or nil. That means "absent" only if it is known.
func (s *services) get(id object.ID) (service *corev1.Service, known bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.held[id] = true
	holding := s.holder.Hold(id, time.Time{})
	if len(holding.Objects) > 0 {
		service, _ = holding.Objects[0].(*corev1.Service)
	}
	return service, holding.Known
}

// areKnown holds some Services, and reports whether each has been read.
func (s *services) areKnown(ids ...object.ID) bool {
	all := true
	for _, id := range ids {
		_, known := s.get(id)
		all = all && known
	}
	return all
}

// sweep lets go of the Services that have not been asked for since the last call.
func (s *services) sweep() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for id, asked := range s.held {
		s.held[id] = false
		if !asked {
			s.holder.Release(id)
			delete(s.held, id)
		}
	}
}
