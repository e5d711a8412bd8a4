package dbsync

import (
	"context"

	"github.com/refgate/refgate/internal/kong/entity"
)

// One step of an audit reads so many small pages of entities, and the targets of so many upstreams.
const auditPages, auditPageSize, auditUpstreams = 2, 100, 5

// audit goes round and round our entities, in order to notice what others have done to them.
// Targets have a round of their own, since they take a request for each upstream.
type audit struct{ entities, targets round }

// round is one reading of some lists.
type round struct {
	current cursor
	rest    []list
	// count is that of the rounds which have been completed.
	count int
}

// Audit reads the next few of our entities, which costs the same however many there are. It reports whether any was not as expected.
func (s *Syncer) Audit(ctx context.Context, api API) (hasDrifted bool, err error) {
	for i := range auditPages + auditUpstreams {
		r, lists := &s.audit.entities, s.collections
		if i >= auditPages {
			r, lists = &s.audit.targets, s.state.targetLists
		}
		found, err := s.auditPage(ctx, api, r, lists)
		hasDrifted = hasDrifted || found != drift{}
		if err != nil {
			return hasDrifted, err
		}
	}
	return hasDrifted, nil
}

// Audits returns how often every entity has been audited.
func (s *Syncer) Audits() int { return min(s.audit.entities.count, s.audit.targets.count) }

func (s *Syncer) auditPage(ctx context.Context, api API, r *round, lists func() []list) (drift, error) {
	if r.current.isDone || r.current.began == 0 {
		if len(r.rest) == 0 {
			r.rest = lists()
			r.count++
			return drift{}, nil
		}
		s.state.turn++
		r.current, r.rest = cursor{list: r.rest[0], began: s.state.turn}, r.rest[1:]
	}
	page, err := s.readPage(ctx, api, &r.current, auditPageSize)
	if err != nil {
		return drift{}, err
	}
	found, err := s.takePage(&r.current, page)
	if kind := r.current.kind; found.missing > 0 && kind != entity.Target && !kind.IsOptional() {
		s.suspectAll()
	}
	return found, err
}

// suspectAll has every collection read again before the next write. If one entity has vanished,
// the database may have been emptied or restored, and a route must not come back without its guards.
func (s *Syncer) suspectAll() {
	for _, l := range s.collections() {
		s.outdated[l] = true
	}
}
