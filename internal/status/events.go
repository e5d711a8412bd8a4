package status

import (
	"context"
	"sync"
	"sync/atomic"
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
	lease   *recordLease // Nil if the install has no namespace, or may not read Leases.
	log     logr.Logger
	wake    chan struct{}
	writes  workqueue.TypedRateLimitingInterface[warningKey]
	saves   workqueue.TypedRateLimitingInterface[*recordLease]
	// mayBeLost is set when the API server may no longer have what was written.
	mayBeLost atomic.Bool

	mu       sync.Mutex
	view     *view
	warnings *warnings // Nil until the first findings have come.
}

// NewEvents returns an emitter for a Writer. It uses core/v1, which is what the role of Kong's chart allows.
func NewEvents(client typedcorev1.EventsGetter, leases typedcoordinationv1.LeasesGetter, install Install, log logr.Logger) *Events {
	e := &Events{
		client: client, install: install, log: log,
		wake: make(chan struct{}, 1), writes: newQueue[warningKey](), saves: newQueue[*recordLease](),
	}
	if install.Namespace != "" {
		e.lease = &recordLease{client: leases.Leases(install.Namespace), name: "refgate-warnings-" + install.name()}
	}
	return e
}

// show replaces the current findings. It has to be called now and then even if they are the same, since some writes go by the clock.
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
	earlier := e.loadRecord(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx, e.writes, e.write, e.log, "Cannot write an Event; retrying") })
	running.Go(func() { work(ctx, e.saves, e.save, e.log, "Cannot record which Warnings are open; retrying") })

	for ctx.Err() == nil {
		select {
		case <-e.wake:
			e.queueWrites(earlier)
		case <-ctx.Done():
		}
	}
	e.writes.ShutDown()
	e.saves.ShutDown()
	running.Wait()
	e.saveBeforeExit(ctx)
}

// loadRecord gives up after a few tries, since it holds up the Warnings.
func (e *Events) loadRecord(ctx context.Context) (earlier record) {
	if e.lease == nil {
		return record{}
	}
	mayPass := func(err error) bool { return !apierrors.IsForbidden(err) && ctx.Err() == nil }
	err := retry.OnError(wait.Backoff{Steps: 4, Duration: 100 * time.Millisecond, Factor: 3}, mayPass, func() (err error) {
		loadCtx, cancel := context.WithTimeout(ctx, recordTimeout)
		defer cancel()
		earlier, err = e.lease.load(loadCtx)
		return err
	})
	if err != nil && ctx.Err() == nil {
		e.log.Info("Cannot read which Warnings are open, so what was repaired before this start gets no Normal Event",
			"lease", e.install.Namespace+"/"+e.lease.name, "cause", err.Error())
	}
	if apierrors.IsForbidden(err) {
		e.lease = nil
	}
	return earlier
}

func (e *Events) queueWrites(earlier record) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.warnings == nil {
		e.warnings = newWarnings(e.view, earlier, time.Now())
	}
	for _, key := range e.warnings.update(e.view, time.Now()) {
		e.writes.Add(key)
	}
	if lost := e.mayBeLost.Swap(false); lost {
		e.queueAgain()
	}
	e.queueSave()
}

// queueAgain has each open Warning, and the record, written if the API server lacks it.
func (e *Events) queueAgain() {
	for _, key := range e.warnings.doubt() {
		e.writes.Add(key)
	}
	if e.lease != nil {
		e.lease.doubted.Store(true)
	}
}

// queueSave costs no request unless the record has changed. A save that has failed is left to its backoff.
func (e *Events) queueSave() {
	if e.lease != nil && e.saves.NumRequeues(e.lease) == 0 {
		e.saves.AddAfter(e.lease, recordDelay)
	}
}

// write writes what is due for a warning now, which may not be what it was queued for.
func (e *Events) write(ctx context.Context, key warningKey) (err error) {
	e.mu.Lock()
	var open warning
	if current := e.warnings.open[key]; current != nil {
		open = *current
	}
	othersRemain := len(e.view.findings[key.id]) > 0
	e.mu.Unlock()

	switch {
	case open.due == writeCleared:
		err = e.writeCleared(ctx, key, othersRemain)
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
	e.queueSave()
	return nil
}

func (e *Events) save(ctx context.Context, to *recordLease) error {
	e.mu.Lock()
	list := e.warnings.recorded()
	e.mu.Unlock()
	return to.save(ctx, list)
}

// saveBeforeExit writes what recordDelay has held back.
func (e *Events) saveBeforeExit(ctx context.Context) {
	if e.lease == nil || e.warnings == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
	defer cancel()
	if err := e.save(ctx, e.lease); err != nil {
		e.log.Info("Cannot record which Warnings are open before stopping", "cause", err.Error())
	}
}
