package reftrack

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/client-go/rest"
)

// Tracker is the index of who references what, and the holder of the objects
// referenced. It is safe for concurrent use. Add it to a manager, or call Start.
type Tracker struct {
	opts  Options
	api   api
	kinds *kindRegistry

	startCalled atomic.Bool
	started     chan struct{}
	stopped     context.Context // Parent of every watch and read.
	stop        context.CancelFunc
	positions   *positionQueue

	mu        sync.Mutex
	entries   map[Ref]*entry
	referrers map[Referrer][]*entry
	streams   map[Ref]*stream
	waker     *waker
	reads     *fairQueue
	usage     *budgetUsage
	revision  uint64
	counts    Counters
}

// entry is the state of one referenced name. The tracker's lock guards it.
type entry struct {
	result    Result
	referrers map[Referrer]struct{}
	since     time.Time     // The age of the reference, for the budget.
	stream    *stream       // Nil while the entry is not followed.
	answered  chan struct{} // Made by a waiting Get, closed by the next change.
	readState
	// charged is what the entry uses of the budget, and wanted is what it asked for if it is waiting for room.
	charged, wanted usage
}

// New returns a tracker for the cluster that config points to, which need not
// be the cluster of the referrers. Client-side rate limiting applies only if
// config sets it, since Options.Concurrency already bounds the load.
func New(config *rest.Config, opts Options) (*Tracker, error) {
	kinds := newKindRegistry()
	api, err := newServerAPI(config, kinds)
	if err != nil {
		return nil, fmt.Errorf("creating the clients of the reference tracker: %w", err)
	}
	opts.Concurrency = concurrencyWithin(config, opts.Concurrency)
	return newTracker(api, kinds, opts)
}

// concurrencyWithin lowers the concurrency to what a client-side rate limit lets through in a
// second. Further reads would only wait for the limiter, and could time out there.
func concurrencyWithin(config *rest.Config, concurrency int) int {
	qps := config.QPS
	if config.RateLimiter != nil {
		qps = config.RateLimiter.QPS()
	}
	if qps <= 0 || qps >= float32(concurrency) {
		return concurrency
	}
	return min(concurrency, max(maxAnySize, int(qps)))
}

func newTracker(api api, kinds *kindRegistry, opts Options) (*Tracker, error) {
	opts, err := opts.withDefaults()
	if err != nil {
		return nil, err
	}
	t := &Tracker{
		opts:      opts,
		api:       api,
		kinds:     kinds,
		started:   make(chan struct{}),
		positions: newPositionQueue(),
		entries:   map[Ref]*entry{},
		referrers: map[Referrer][]*entry{},
		streams:   map[Ref]*stream{},
		waker:     newWaker(opts.mistakeLogger()),
		reads:     newFairQueue(opts.Concurrency),
		usage:     newBudgetUsage(opts.Budget),
	}
	t.stopped, t.stop = context.WithCancel(context.Background())
	return t, nil
}

// Start reads and watches until ctx ends. A tracker runs only once:
// a second call returns [ErrAlreadyStarted], and does not disturb the first.
func (t *Tracker) Start(ctx context.Context) error {
	if t.startCalled.Swap(true) {
		return ErrAlreadyStarted
	}
	close(t.started)
	runner := &readRunner{tracker: t}
	t.mu.Lock()
	t.reads.run(runner.start)
	t.mu.Unlock()
	t.serveWaiting(ctx)

	t.stop()
	t.mu.Lock()
	t.reads.close()
	t.mu.Unlock()
	runner.running.Wait()
	return nil
}

// NeedLeaderElection tells a manager to run the tracker on every replica. It
// costs nothing there until a reconciler tracks something.
func (*Tracker) NeedLeaderElection() bool { return false }

// Track makes refs the references of the referrer, in place of any that it had,
// and returns what is known of them now. Those still Unknown are being read, and
// the referrer is woken for each answer.
//
// Tracking an Absent object again re-reads it, ever more rarely, so a referrer
// that requeues itself is a safety net under the watch.
func (t *Tracker) Track(referrer Referrer, refs ...Ref) Results {
	return t.TrackSince(time.Now(), referrer, refs...)
}

// TrackSince is Track for references that are older than the process. Passing
// the referrer's creation time during start-up makes the [Budget] refuse the
// newest references, rather than those that happen to be read last.
func (t *Tracker) TrackSince(since time.Time, referrer Referrer, refs ...Ref) Results {
	t.mu.Lock()
	defer t.mu.Unlock()

	// New references are added before old ones are dropped, so that an object
	// named by both stays held and watched throughout.
	current := make([]*entry, len(refs))
	kept := make(map[*entry]bool, len(refs))
	for i, ref := range refs {
		e := t.entryLocked(ref, since)
		if _, known := e.referrers[referrer]; !known && referrer.Namespace == "" {
			t.usage.reorder(ref.Namespace)
		}
		e.referrers[referrer] = struct{}{}
		current[i], kept[e] = e, true
	}
	for _, e := range t.referrers[referrer] {
		if !kept[e] {
			kept[e] = true // A reference may be listed twice, and is released once.
			t.releaseLocked(e, referrer)
		}
	}
	if len(current) == 0 {
		delete(t.referrers, referrer)
		return nil
	}
	t.referrers[referrer] = current

	results := make(Results, len(current))
	for i, e := range current {
		if e.isDueForRecheck() {
			t.requestLocked(e, "")
		}
		results[i] = e.result
	}
	return results
}

// Forget drops all references of the referrer.
func (t *Tracker) Forget(referrer Referrer) { t.Track(referrer) }

func (t *Tracker) entryLocked(ref Ref, since time.Time) *entry {
	if e, ok := t.entries[ref]; ok {
		if since.Before(e.since) {
			e.since = since
		}
		return e
	}
	e := &entry{result: Result{Ref: ref}, referrers: map[Referrer]struct{}{}, since: since}
	t.entries[ref] = e
	kind := t.kinds.named(ref.Kind)
	switch {
	case kind == nil:
		if t.kinds.noteMiss(ref.Kind) {
			t.opts.mistakeLogger().Error(nil, "References to a kind that the tracker does not know are absent; call AddKind first",
				"kind", ref.Kind)
		}
		t.publishLocked(e, Absent, nil, nil)
	case !kind.canExist(ref):
		t.publishLocked(e, Absent, nil, nil)
	case !kind.clusterScoped && len(t.opts.Namespaces) > 0 && !slices.Contains(t.opts.Namespaces, ref.Namespace):
		t.publishLocked(e, Forbidden, nil, ErrNotWatched)
	default:
		if err := t.chargeLocked(e, usage{refs: 1}); err != nil {
			t.publishLocked(e, OverBudget, nil, err)
		} else {
			t.followLocked(e)
		}
	}
	return e
}

func (t *Tracker) releaseLocked(e *entry, referrer Referrer) {
	delete(e.referrers, referrer)
	if len(e.referrers) > 0 {
		return
	}
	delete(t.entries, e.result.Ref)
	t.kinds.forgetMiss(e.result.Ref.Kind)
	t.unfollowLocked(e)
	t.usage.remove(e)
	t.publishLocked(e, Unknown, nil, ErrNotTracked) // This frees the copy, and wakes any Get that is waiting.
}

// publishLocked records a result. If it differs from the previous one, it wakes the entry's referrers.
func (t *Tracker) publishLocked(e *entry, state State, obj *Object, err error) {
	old := e.result
	// The text of an error changes with ports and timings, so errors are compared by their class.
	if old.State == state && old.Object.equal(obj) && classify(old.Err) == classify(err) {
		return
	}
	if old.Object.equal(obj) {
		obj = old.Object
	}
	t.revision++
	e.result = Result{Ref: old.Ref, State: state, Object: obj, Err: err, Revision: t.revision}
	if e.answered != nil {
		close(e.answered)
		e.answered = nil
	}
	for referrer := range e.referrers {
		t.waker.wake(referrer)
	}
}
