package status

import (
	"context"
	"sync"
	"time"

	"github.com/go-logr/logr"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/wait"
	typedcoordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
	"k8s.io/client-go/util/workqueue"
)

const (
	// recordDelay lets a burst of findings cost one write of the record.
	recordDelay = time.Second
	// recordTimeout limits the requests for the record that hold up the first Events, or the shutdown.
	recordTimeout = 2 * time.Second
)

// Events keeps one Warning Event for each finding, and adds a Normal one when the finding is gone. An Event's
// name is derived from its finding, so a finding that comes back, or a restart, does not create a second Event.
//
// client-go's recorder cannot do this job. It names Events by the time, so each restart repeats them all,
// and it drops Events when its queue is full, so the owners of many broken objects would never hear of it.
type Events struct {
	client  typedcorev1.EventsGetter
	install Install
	record  *warningRecord // Nil if there is none, or if it may not be read.
	log     logr.Logger
	wake    chan struct{}
	writes  workqueue.TypedRateLimitingInterface[warningKey]
	saves   workqueue.TypedRateLimitingInterface[*warningRecord]

	mu       sync.Mutex
	view     *view
	warnings *warnings // Nil until the first findings have come.
}

// NewEvents returns an emitter for a Writer. It uses core/v1, which is what the role of Kong's chart allows.
func NewEvents(client typedcorev1.EventsGetter, leases typedcoordinationv1.LeasesGetter, install Install, log logr.Logger) *Events {
	e := &Events{
		client: client, install: install, log: log,
		wake: make(chan struct{}, 1), writes: newQueue[warningKey](), saves: newQueue[*warningRecord](),
	}
	if install.Namespace != "" {
		e.record = &warningRecord{leases: leases.Leases(install.Namespace), name: "refgate-warnings-" + install.name()}
	}
	return e
}

// show replaces the current findings.
func (e *Events) show(v *view) {
	e.mu.Lock()
	e.view = v
	e.mu.Unlock()
	select {
	case e.wake <- struct{}{}:
	default:
	}
}

// run writes until ctx ends.
func (e *Events) run(ctx context.Context) {
	recorded, complete := e.loadRecord(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx, e.writes, e.write, e.log, "Cannot write an Event; retrying") })
	running.Go(func() { work(ctx, e.saves, e.save, e.log, "Cannot record which Warnings are open; retrying") })

	var again <-chan time.Time
	for ctx.Err() == nil {
		select {
		case <-e.wake:
			again = e.update(recorded, complete)
		case <-again:
			again = e.update(recorded, complete)
		case <-ctx.Done():
		}
	}
	e.writes.ShutDown()
	e.saves.ShutDown()
	running.Wait()
	e.saveBeforeExit(ctx)
}

// loadRecord gives up after a few tries, since Warnings matter more than what the record is for.
func (e *Events) loadRecord(ctx context.Context) (recorded []recordedWarning, complete bool) {
	if e.record == nil {
		return nil, false
	}
	mayPass := func(err error) bool { return !apierrors.IsForbidden(err) && ctx.Err() == nil }
	err := retry.OnError(wait.Backoff{Steps: 4, Duration: 100 * time.Millisecond, Factor: 3}, mayPass, func() (err error) {
		loadCtx, cancel := context.WithTimeout(ctx, recordTimeout)
		defer cancel()
		recorded, complete, err = e.record.load(loadCtx)
		return err
	})
	if err != nil && ctx.Err() == nil {
		e.log.Info("Cannot read which Warnings are open, so what was repaired before this start gets no Normal Event",
			"lease", e.install.Namespace+"/"+e.record.name, "cause", err.Error())
	}
	if apierrors.IsForbidden(err) {
		e.record = nil
	}
	return recorded, complete
}

// update queues the writes that are due. The channel, unless it is nil, fires when more may be.
func (e *Events) update(recorded []recordedWarning, complete bool) <-chan time.Time {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.warnings == nil {
		e.warnings = newWarnings(e.view, recorded, complete, time.Now())
	}
	due, again := e.warnings.update(e.view, time.Now())
	for _, key := range due {
		e.writes.Add(key)
	}
	e.queueSaveLocked()
	if again.IsZero() {
		return nil
	}
	return time.After(max(time.Until(again), settleTime))
}

func (e *Events) queueSaveLocked() {
	if e.warnings.changed && e.record != nil {
		e.saves.AddAfter(e.record, recordDelay)
	}
	e.warnings.changed = false
}

// write writes what is due for a warning now, which may not be what it was queued for.
func (e *Events) write(ctx context.Context, key warningKey) (err error) {
	e.mu.Lock()
	var open warning
	if current := e.warnings.get(key); current != nil {
		open = *current
	}
	v := e.view
	e.mu.Unlock()

	switch {
	case open.due == writeCleared && v.exists(key.subject):
		err = e.writeCleared(ctx, key, len(v.findings[key.id]) > 0)
	case open.due == writeCleared:
	case open.due == writeNothing || !open.goneAt.IsZero():
		return nil
	default:
		err = e.writeEvent(ctx, eventFor(open.finding), open.due == writeWarning)
	}
	if err != nil {
		return err
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	e.warnings.written(key, open.due)
	e.queueSaveLocked()
	return nil
}

func (e *Events) save(ctx context.Context, to *warningRecord) error {
	e.mu.Lock()
	list := e.warnings.recorded()
	e.mu.Unlock()
	return to.save(ctx, list)
}

// saveBeforeExit writes what recordDelay has held back.
func (e *Events) saveBeforeExit(ctx context.Context) {
	if e.record == nil || e.warnings == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	if err := e.save(ctx, e.record); err != nil {
		e.log.Info("Cannot record which Warnings are open before stopping", "cause", err.Error())
	}
}
