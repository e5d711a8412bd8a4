package cluster

import (
	"context"
	"math"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
)

// pollBackoff spaces the rounds of reads for a kind that may be listed but not watched.
var pollBackoff = wait.Backoff{Duration: time.Second, Factor: 2, Jitter: 0.25, Steps: math.MaxInt, Cap: 30 * time.Second}

// follower keeps, of the Services or EndpointSlices in one scope, only those that a Holder asks for.
//
// It takes a position and watches from there, and reads a name once it is held. Unlike that of Secrets, the watch carries
// whole objects: they are no secret, and a new endpoint is in Kong one request sooner.
type follower struct {
	*scope
	// notify tells the holders that have those bits of a change under a name.
	notify func(holders uint8, id object.ID)

	mu    sync.Mutex
	held  *heldSet
	queue readQueue
	// readCtx is the context of the reads. It is nil while the watch has no position, since a read may only begin once it has.
	readCtx context.Context
	// positionErr says why it has none.
	positionErr error
	// mayRead is false until the initial references are all known.
	mayRead bool
	// inFlight counts the reads that are under way, and inFlightIn does so by namespace.
	inFlight   int
	inFlightIn map[string]int
	// counted is how many objects the scope had at a new position. It is negative once the first read since then has begun.
	counted int64
}

func newFollower(s *scope, notify func(uint8, object.ID)) *follower {
	f := &follower{scope: s, notify: notify, held: newHeldSet(s.spec.Kind), queue: readQueue{perRequest: 1}, inFlightIn: map[string]int{}}
	if s.spec.Kind == object.EndpointSlice {
		f.queue.perRequest = servicesPerSelector
	}
	return f
}

// run follows the scope until ctx ends.
func (f *follower) run(ctx context.Context) {
	spec, pacer, polls := f.watchWith(f.observe), resume.NewPacer(watchBackoff), pollBackoff
	for positioned := false; ; {
		var outcome resume.Outcome
		var err error
		var pause time.Duration
		if !positioned {
			err = f.position(ctx)
			positioned = err == nil
		}
		if positioned {
			outcome, err = f.cursor.Follow(ctx, spec)
			positioned = ctx.Err() == nil && f.mayGoOn(outcome, err) && !resume.MustReread(err)
			if apierrors.IsForbidden(err) {
				pause = polls.Step()
			}
		}
		select {
		case <-time.After(max(pause, pacer.Pause(outcome, err))):
		case <-ctx.Done():
			return
		}
	}
}

// position takes a new position, and has every held name read again.
func (f *follower) position(ctx context.Context) error {
	f.mu.Lock()
	f.readCtx = nil
	f.held.losePosition()
	f.health.setRereading(f.held.outdated > 0)
	f.mu.Unlock()

	version, count, err := f.count(ctx, f.namespace)
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		f.health.listFailed(err)
		f.positionFailed(err)
		return err
	}
	if f.cursor.Reset(version) {
		f.health.sawRestore()
	}

	f.mu.Lock()
	f.readCtx, f.positionErr, f.counted = ctx, nil, count
	for _, name := range f.held.names {
		f.requestLocked(name)
	}
	f.dispatchLocked()
	f.mu.Unlock()
	f.health.synced()
	return nil
}

// positionFailed tells those who wait for a first read why they do.
func (f *follower) positionFailed(err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	isNews := f.positionErr == nil
	f.positionErr = err
	for _, name := range f.held.names {
		if isNews && name.busy {
			f.notifyLocked(name)
		}
	}
}

// count returns the current version, and how many objects a namespace has. It costs the API server one of them.
func (f *follower) count(ctx context.Context, namespace string) (version string, count int64, err error) {
	var meta metav1.ListMeta
	err = f.request(ctx, shortWait, func(ctx context.Context) (err error) {
		count = 0
		meta, err = f.client.page(ctx, f.spec.Kind, namespace, metav1.ListOptions{Limit: 1}, func(object.Object) error {
			count++
			return nil
		})
		return err
	})
	switch {
	case meta.RemainingItemCount != nil:
		count += *meta.RemainingItemCount
	case meta.Continue != "": // A server need not say.
		count = math.MaxInt64
	}
	return meta.ResourceVersion, count, err
}

func (f *follower) observe(what watch.EventType, obj object.Object) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.notifyLocked(f.held.observe(obj, what == watch.Deleted)...)
}

func (f *follower) notifyLocked(names ...*heldName) {
	kind := object.Service
	if f.spec.Kind == object.EndpointSlice {
		kind = object.ServiceEndpoints
	}
	for _, name := range names {
		f.notify(name.holders, object.ID{Kind: kind, Namespace: name.service.Namespace, Name: name.service.Name})
	}
}
