package dbsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/entity"
)

// failuresToSkip is how many writes may fail in a row before the rest of their batch is left for the next pass.
// The database may be down. The other batches are still tried, since it may as well be one tenant's input.
const failuresToSkip = 10

// writer makes the writes of one pass, and keeps the state and the troubles up to date with Kong's answers.
type writer struct {
	syncer      *Syncer
	api         API
	shouldYield func() bool

	// mu guards the rest, and all of the Syncer's that changes, while writes are in flight.
	mu      sync.Mutex
	outcome Outcome
	// isStopped is true once the pass is to make no more writes.
	isStopped bool
	failures  int
}

// apply makes some writes, several at a time and in no order. It reports whether all of them succeeded.
func (wr *writer) apply(ctx context.Context, writes []write) bool {
	var group errgroup.Group
	group.SetLimit(wr.syncer.opts.Concurrency)
	before := wr.outcome.Writes
	wr.failures = 0
	for _, w := range writes {
		if !wr.mayTry(w) {
			continue
		}
		group.Go(func() error {
			answer, err := wr.syncer.send(ctx, wr.api, w)
			wr.mu.Lock()
			defer wr.mu.Unlock()
			wr.record(w, answer, err)
			return nil
		})
	}
	_ = group.Wait() // The errors have been recorded.
	return wr.outcome.Writes == before+len(writes)
}

func (wr *writer) mayTry(w write) bool {
	wr.mu.Lock()
	defer wr.mu.Unlock()
	if !wr.isStopped && wr.outcome.Writes > 0 && wr.shouldYield() {
		wr.stopAndResume()
	}
	e, _ := w.subject()
	return !wr.isStopped && wr.failures < failuresToSkip && !wr.isPutOff(e)
}

// isPutOff reports whether an entity's last write has failed, and it is too early for the next.
func (wr *writer) isPutOff(e *entity.Entity) bool {
	tr := wr.syncer.troubles.byEntity[e.Identity()]
	return tr != nil && wr.now().Before(tr.retryAt)
}

func (wr *writer) now() time.Time { return wr.syncer.opts.Clock.Now() }

// stopAndResume ends the pass, and asks for the next at once.
func (wr *writer) stopAndResume() { wr.isStopped, wr.outcome.Next = true, wr.now() }

func (wr *writer) record(w write, answer []byte, err error) {
	s := wr.syncer
	e, digest := w.subject()
	if errors.Is(err, errNotOurs) {
		s.state.remove(w.have.Ref, wr.now())
		if w.verb != remove || e.Kind != entity.Target && !e.Kind.IsOptional() {
			s.suspectAll()
			wr.stopAndResume()
		}
		return
	}
	if err == nil {
		err = wr.recordSuccess(w, answer)
	}
	if err == nil {
		return
	}
	tr := s.troubles.failed(e, digest, wr.now())
	if objection, ok := errors.AsType[*admin.Objection](err); ok {
		wr.recordObjection(w, objection, tr)
		return
	}
	if shared, ok := errors.AsType[*sharedError](err); ok {
		tr.cause = fmt.Sprintf("its %s is left in Kong's database, unused, because %v", e, shared)
		return
	}

	if unstorable, ok := errors.AsType[*unstorableError](err); ok {
		tr.cause = fmt.Sprintf("PostgreSQL would not take its %s: %v", e.Kind, unstorable)
		return
	}
	if errors.Is(err, admin.ErrNotFound) && e.Kind.IsOptional() && w.have == nil {
		tr.cause = fmt.Sprintf("its %s is not written: Kong has not loaded the plugin for it", e)
		return
	}

	// Kong may have made the write all the same.
	s.doubts = append(s.doubts, *e)
	status, isAnswered := errors.AsType[*admin.StatusError](err)
	if isAnswered && status.Code == http.StatusInternalServerError {
		s.troubles.failedWithStatus(e, tr, status.Code)
	}
	if tr.cause == "" || !isAnswered {
		if tr.failures == 1 { // Or the same few would be tried at each pass, and keep the rest from their turn.
			wr.failures++
		}
		wr.outcome.Err = cmp.Or(wr.outcome.Err, fmt.Errorf("writing %s: %w", e, err))
		wr.isStopped = wr.isStopped || !isAnswered
	}
}

func (wr *writer) recordSuccess(w write, answer []byte) error {
	s := wr.syncer
	e, digest := w.subject()
	if w.verb == remove {
		s.state.remove(e.Ref, wr.now())
	} else {
		stored, err := entity.Parse(e.Kind, answer)
		if err != nil {
			return err
		}
		r := &record{Entity: stored.Entity, seen: stored.Digest()}
		if w.verb == save {
			r.stands = digest
		}
		s.state.put(r, wr.now())
	}
	s.troubles.succeeded(e)
	wr.outcome.Writes++
	wr.failures = 0
	return nil
}

func (wr *writer) recordObjection(w write, objection *admin.Objection, tr *trouble) {
	s := wr.syncer
	e, _ := w.subject()
	switch {
	case objection.Reason == admin.Invalid:
		wr.recordInvalid(w, objection.Errors, tr)
	case w.verb == remove:
		tr.cause = fmt.Sprintf("its %s is left in Kong's database, unused, because someone else's entity refers to it", e)
	case !tr.isRechecked: // What is in the way, or missing, may be one of ours: the last leader's last write, say.
		tr.isRechecked, tr.retryAt = true, wr.now()
		s.outdated[listOf(e)] = true
		if objection.Reason == admin.Linked {
			s.suspectAll()
		}
		wr.stopAndResume()
	case objection.Reason == admin.Taken && w.want != nil && entity.HasTTL(w.want.body):
		tr.cause = fmt.Sprintf("its %s is not written: that key has run out and Kong has yet to clear it away, or it is someone else's", e)
	case objection.Reason == admin.Taken:
		tr.cause = fmt.Sprintf("its %s is not written: Kong's database has one with that name, key or ID that is not tagged %s, "+
			"and Refgate changes no such entity", e, strings.Join(s.opts.Tags, " and "))
	default:
		tr.cause = fmt.Sprintf("its %s is not written: it refers to an entity that Kong's database does not have", e)
	}
}

func (wr *writer) recordInvalid(w write, errs []admin.FieldError, tr *trouble) {
	e, _ := w.subject()
	complaint := admin.Complaint{Type: e.Kind.String(), ID: e.ID, Name: e.Name, Errors: errs}
	// A database has Kong compare a plugin's protocols with its route's. That is no reason to take the plugin from other routes.
	if slices.ContainsFunc(errs, func(err admin.FieldError) bool { return strings.HasPrefix(err.Message, "must match the ") }) {
		tr.cause = fmt.Sprintf("Kong refuses its %s where the route has none of the plugin's protocols", e)
		return
	}
	tr.cause = fmt.Sprintf("Kong refuses its %s: %s", e, admin.Cause([]admin.Complaint{complaint}, true))
	if w.want == nil || tr.isStuck {
		return
	}
	fields, _ := entity.NewFields(e, w.want.body, nil) // It has just been sent.
	complaint.Tags = fields.Tags()
	if upstream := wr.syncer.state.get(upstreamRef(e.Links.Upstream)); upstream != nil {
		complaint.Name = upstream.Name + " " + e.Name
	}
	wr.outcome.Complaints = append(wr.outcome.Complaints, complaint)
}
