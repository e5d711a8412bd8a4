package fleet

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/bisect"
	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/model"
)

// leastPass is how long a pass goes on although there is a newer config. It then makes way, since that may have a revocation.
const leastPass = 250 * time.Millisecond

// writer is a pusher whose Kong has a database.
type writer struct {
	*pusher
	db *database
}

// sync makes one attempt to bring the database up to date, if that is this pusher's job.
func (w writer) sync(ctx context.Context) round {
	isWriter, isCurrent := w.db.claim(w.pusher)
	if !isWriter {
		return round{current: isCurrent, changed: make(chan struct{})}
	}
	r := w.write(ctx)
	w.db.setCurrent(r.current)
	if r.err != nil && !errors.Is(r.err, errPartial) { // Another Kong may still reach the database.
		w.db.release(w.pusher)
		r.rest, r.changed = w.pace.afterOutage(r.err), nil
	}
	return r
}

func (w writer) write(ctx context.Context) round {
	began := time.Now()
	now, err := w.group.current()
	if now.build == nil {
		return round{err: err, changed: now.changed}
	}
	r := round{rest: time.Since(began), changed: now.changed}
	if !isClosed(w.fleet.opts.Leading) {
		w.group.markUnapplied(now.build)
		return r
	}
	ctx, release := w.fleet.whileLeading(ctx)
	defer release()
	w.db.syncer.SetSettle(cmp.Or(w.fleet.opts.Database.Settle, w.propagation+timeToRebuild(now.build)))
	err = w.fleet.checkLease()
	if err == nil {
		err = w.db.read(ctx, w.client, now)
	}
	if err != nil {
		w.group.markUnapplied(now.build)
		if errors.Is(err, errPartial) {
			w.fleet.setLeftAlone(w.client, err)
		}
		if !errors.Is(err, errOverdue) { // The reconcilers say what they are waiting for.
			r.err = err
		}
		return r
	}
	w.fleet.setLeftAlone(w.client, nil)

	if w.db.isDue(now.build) {
		r.err = w.pass(ctx, now)
		r.rest = max(r.rest, w.fleet.opts.MinInterval)
	}
	if r.err == nil {
		r.err = w.db.audit(ctx, w.client, w.fleet.opts.Database.ReverseSync, now.changed)
	}
	if r.err == nil {
		w.recovered()
	}
	// A Kong that only waits for guards to settle is not behind.
	r.current, r.nextLook = r.err == nil, w.db.outcome.Next
	if w.db.synced == nil {
		r.changed = nil
	}
	return r
}

// timeToRebuild is a generous guess at what a busy worker takes to rebuild its router or its plugins, or a data plane to load its config.
func timeToRebuild(b *build) time.Duration {
	const least, perMegabyte = 500 * time.Millisecond, time.Second
	return least + time.Duration(b.result.Size.Bytes)*perMegabyte/1e6
}

// pass makes the writes that are safe now, and passes on what has come of them.
func (w writer) pass(ctx context.Context, now target) error {
	b, began := now.build, time.Now()
	shouldYield := func() bool { return isClosed(now.changed) && time.Since(began) > leastPass+timeToRebuild(b)/20 }
	outcome := w.db.syncer.Sync(ctx, w.client, b.result.Config, shouldYield)
	if outcome.Writes > 0 || outcome.Err != nil || len(outcome.Complaints) > 0 {
		w.reportPass(ctx, b, outcome, time.Since(began))
	}
	if len(outcome.Complaints) > 0 {
		w.setAside(ctx, b, outcome.Complaints)
	}
	if outcome.Err != nil {
		w.group.markUnapplied(b)
	} else {
		w.reportObstacles(outcome.Obstacles, b)
	}
	if served := w.db.served(b, outcome); served != nil {
		w.group.markApplied(served)
	}
	return outcome.Err
}

func (w writer) reportPass(ctx context.Context, b *build, outcome dbsync.Outcome, took time.Duration) {
	attempt := Push{Kong: w.client.URL(), Result: b.result, ToDatabase: true, Took: took, Err: outcome.Err}
	if attempt.Err == nil && len(outcome.Complaints) > 0 {
		attempt.Err = &admin.Refusal{Complaints: outcome.Complaints}
	}
	if changedAt := b.input.Graph.ChangedAt; attempt.Err == nil && changedAt != w.pushedChange {
		if !w.pushedChange.IsZero() {
			attempt.ChangedAt = changedAt
		}
		w.pushedChange = changedAt
	}
	w.log.V(1).Info("Wrote to Kong's database", "writes", outcome.Writes, "took", took.String(), "waiting", !outcome.WaitingSince.IsZero())
	if ctx.Err() == nil {
		w.fleet.observer.Pushed(attempt)
	}
}

// setAside takes the objects behind invalid entities out of the next build, so that their last good versions serve.
func (w writer) setAside(ctx context.Context, b *build, complaints []admin.Complaint) {
	began := time.Now()
	refused := w.suspect(b, w.group.acceptedGroups())
	refused.Refusal = &admin.Refusal{Complaints: complaints}
	culprits := bisect.Blame(ctx, refused)
	w.fleet.observer.Isolated(time.Since(began), nil)
	for _, client := range w.fleet.members.kongsOf(w.group) { // One answer holds for all the Kongs on a database.
		w.group.markRefused(b, client)
	}
	for group := range w.group.setAside(b, culprits) {
		w.log.V(1).Info("Setting aside what Kong refused", "source", group.Source.String(), "name", group.Name)
	}
}

// reportObstacles makes findings of them. One whose object is gone can only be logged.
func (w writer) reportObstacles(obstacles []dbsync.Obstacle, b *build) {
	var findings []model.Finding
	logged := map[dbsync.Obstacle]bool{}
	for _, o := range obstacles {
		if obj := b.input.Graph.Object(o.Source); obj != nil {
			findings = append(findings, model.Finding{Object: o.Source, UID: obj.GetUID(), Severity: model.Refused, Message: o.Message})
			continue
		}
		logged[o] = true
		if !w.db.logged[o] {
			w.log.Info("Kong's database is not as it should be", "object", o.Source.String(), "cause", o.Message)
		}
	}
	w.db.logged = logged
	w.group.setObstacles(findings)
}
