package fleet

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"k8s.io/utils/clock"

	"github.com/refgate/refgate/internal/kong/dbsync"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// ErrNeedsElection means that a Kong has a database, which every replica would write to unless they elect a leader.
var ErrNeedsElection = errors.New("a Kong has a database, which takes leader election")

// DatabaseOptions are for Kongs that have a database.
type DatabaseOptions struct {
	// Tags mark our entities.
	Tags        []string
	Concurrency int
	SkipCAs     bool
	// ReverseSync looks for others' edits all the time, and not at a bounded cost.
	ReverseSync bool
	// Settle is the longest that a write takes to reach every node. If it is zero, Kong's settings tell.
	Settle time.Duration
	// Unusable, unless nil, says what is wrong with these options.
	Unusable error
	// NeedsElection makes such a Kong end the fleet with ErrNeedsElection.
	NeedsElection bool
}

// database is what the Kongs of a fleet share, if they have one. One pusher at a time is its writer, and only that one uses the rest.
type database struct {
	mu        sync.Mutex
	writer    *pusher
	isCurrent bool

	syncer *dbsync.Syncer
	// isOurs is true once this process has been allowed to change what it found there.
	isOurs bool
	// synced is the build of the last pass, and outcome what came of that. synced is nil if another pass is needed.
	synced  *build
	outcome dbsync.Outcome
	// awaited is the oldest build that is not served yet, and awaitedSince is when its first pass ended.
	awaited      *build
	awaitedSince time.Time
	auditedAt    time.Time
	// logged are the obstacles of the last pass that went to the log.
	logged map[dbsync.Obstacle]bool
}

func newDatabase(f *Fleet) *database {
	opts := f.opts.Database
	return &database{syncer: dbsync.New(dbsync.Options{
		Tags: opts.Tags, Concurrency: opts.Concurrency, SkipCAs: opts.SkipCAs, FailOpen: f.opts.Translate.SkipUnresolvedPlugins,
		Timeout: f.opts.Timeout, MayWrite: f.checkLease, Clock: clock.RealClock{},
	})}
}

// claim makes a pusher the writer if there is none, and reports whether it is. If not, it says whether the database is up to date.
func (d *database) claim(p *pusher) (isWriter, isCurrent bool) {
	// While Kong is being upgraded, the config is the one for the older version.
	mayWrite := p.fleet.members.oldestWithDatabase() == p.group
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.writer == nil && mayWrite {
		d.writer = p
	}
	return d.writer == p, d.isCurrent
}

// release lets another pusher be the writer, if this one is.
func (d *database) release(p *pusher) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.writer == p {
		d.writer, d.synced, d.awaited = nil, nil, nil
	}
}

func (d *database) setCurrent(isCurrent bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.isCurrent = isCurrent
}

// read makes sure that the state is known, and returns an error unless the target may replace it.
func (d *database) read(ctx context.Context, api dbsync.API, now target) error {
	if !d.syncer.IsRead() {
		if err := d.syncer.Read(ctx, api); err != nil {
			return err
		}
	}
	if d.isOurs {
		return nil
	}
	sources := d.syncer.Sources()
	if len(sources) > 0 && now.graph.Phase == store.Overdue {
		return errOverdue
	}
	slices.SortFunc(sources, object.ID.Compare)
	err := checkComplete(now, slices.Compact(sources))
	d.isOurs = err == nil
	return err
}

// isDue reports whether a pass would have anything to do.
func (d *database) isDue(b *build) bool { return b != d.synced || hasCome(d.outcome.Next) }

// served takes the outcome of a pass, and returns the newest build that Kong now serves in full, or nil.
//
// Under a steady stream of guarded routes something is always waiting. A build counts as served once all that waits is newer.
func (d *database) served(b *build, outcome dbsync.Outcome) (served *build) {
	d.synced, d.outcome = b, outcome
	switch {
	case outcome.Err != nil || len(outcome.Complaints) > 0:
		d.synced, d.awaited = nil, nil
		return nil
	case outcome.WaitingSince.IsZero():
		d.awaited = nil
		return b
	case d.awaited != nil && outcome.WaitingSince.After(d.awaitedSince):
		served, d.awaited = d.awaited, nil
	}
	if d.awaited == nil {
		d.awaited, d.awaitedSince = b, time.Now()
	}
	return served
}

// audit looks for others' edits, once a second. If it finds any, another pass is due.
func (d *database) audit(ctx context.Context, api dbsync.API, allOfIt bool, changed <-chan struct{}) error {
	began, rounds := time.Now(), d.syncer.Audits()
	if began.Sub(d.auditedAt) < pollInterval {
		return nil
	}
	d.auditedAt = began
	for {
		hasDrifted, err := d.syncer.Audit(ctx, api)
		if hasDrifted {
			d.synced = nil
		}
		if err != nil || hasDrifted || !allOfIt || d.syncer.Audits() > rounds || isClosed(changed) || time.Since(began) > pollInterval {
			return err
		}
	}
}
