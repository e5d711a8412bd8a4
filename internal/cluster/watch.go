package cluster

import (
	"context"
	"math"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
)

// watchBackoff has a low cap, since there are few kinds, and endpoints must not lag for long once the server is back.
var watchBackoff = wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: math.MaxInt, Cap: 4 * time.Second}

// WatchWithContext returns a watch that ends only when a new list is due, or when watching is forbidden.
// Either way the informer lists again, so a kind that may be listed but not watched is polled.
func (l *listWatch) WatchWithContext(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	if opts.ResourceVersion == "" { // The list was the empty one of a CRD that has gone.
		return nil, errListAgain
	}
	events := make(chan watch.Event)
	proxy := watch.NewProxyWatcher(events)
	ctx, cancel := context.WithCancel(ctx)
	send := func(event watch.Event) {
		select {
		case events <- event:
		case <-ctx.Done():
		}
	}
	go func() {
		defer close(events)
		l.awaitStored(ctx, opts.ResourceVersion)
		l.follow(ctx, send)
		send(watch.Event{Type: watch.Error, Object: &errListAgain.ErrStatus})
	}()
	return cancellingWatch{Interface: proxy, cancel: cancel}, nil
}

// awaitStored waits until the informer has put a new list into the cache. It asks
// for the watch before that, and a kind counts as caught up once that watch is open.
func (l *listWatch) awaitStored(ctx context.Context, version string) {
	_ = wait.PollUntilContextTimeout(ctx, 5*time.Millisecond, 3*time.Second, true, func(context.Context) (bool, error) {
		stored := l.held.LastStoreSyncResourceVersion()
		return stored == version || stored == "", nil // It is empty before the first list.
	})
}

// follow sends the changes of one watch after another, until the informer has to list again or ctx ends.
func (l *listWatch) follow(ctx context.Context, send func(watch.Event)) {
	stopRecalls := l.startRecalls(ctx, send)
	defer func() { stopRecalls() }()
	spec := l.watchWith(func(what watch.EventType, obj object.Object) {
		l.sieve.pass(watch.Event{Type: what, Object: obj}, send)
	})
	pacer, mustList := resume.NewPacer(watchBackoff), false
	for {
		var outcome resume.Outcome
		var err error
		if mustList {
			stopRecalls() // The list would undo what a recall has sent meanwhile.
			// The informer pauses for up to a minute before it lists, so it is asked to only if something has changed.
			taken, listErr := l.listOnce(ctx)
			switch {
			case listErr == nil && taken.isHeld:
				l.sieve.replace(taken.leftOut)
				stopRecalls = l.startRecalls(ctx, send)
			case listErr == nil:
				l.swapNextList(taken)
				return
			case apierrors.IsForbidden(listErr):
				return
			}
			err, mustList = listErr, listErr != nil
		}
		if !mustList {
			outcome, err = l.cursor.Follow(ctx, spec)
			mustList = resume.MustReread(err)
		}
		if ctx.Err() != nil || !l.mayGoOn(outcome, err) {
			return
		}
		select {
		case <-time.After(pacer.Pause(outcome, err)):
		case <-ctx.Done():
			return
		}
	}
}

type cancellingWatch struct {
	watch.Interface
	cancel context.CancelFunc
}

func (w cancellingWatch) Stop() {
	w.Interface.Stop()
	w.cancel()
}
