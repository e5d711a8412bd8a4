package reftrack

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// Source returns the source that wakes referrers of the given kind. Give it to
// the one controller that reconciles them.
//
// Once that controller has stopped, another may start the source again. Each start
// wakes every referrer of the kind, so no wake-up is lost between two controllers.
func (t *Tracker) Source(referrerKind string) source.Source {
	return source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		t.mu.Lock()
		defer t.mu.Unlock()
		if err := t.waker.attach(referrerKind, controllerQueue{queue: queue, stopped: ctx.Done()}); err != nil {
			return err
		}
		// We cannot know which wake-ups were still in the queue of the previous controller. This also
		// gives the new one its only chance to forget the referrers that were deleted in between.
		for referrer := range t.referrers {
			if referrer.Kind == referrerKind {
				t.waker.wake(referrer)
			}
		}
		return nil
	})
}

// waker puts referrers in the queues of their controllers. The tracker's lock guards it.
type waker struct {
	// controllers has the latest controller of each kind of referrer, which may have stopped.
	controllers map[string]controllerQueue
	// reported has the kinds that were logged as having no source.
	reported map[string]bool
	log      logr.Logger
	// unclaimed gets the referrers whose kind has no source.
	unclaimed func(Referrer)
}

type controllerQueue struct {
	queue   workqueue.TypedInterface[reconcile.Request]
	stopped <-chan struct{}
}

func (c controllerQueue) isRunning() bool {
	select {
	case <-c.stopped:
		return false
	default:
		return !c.queue.ShuttingDown()
	}
}

func newWaker(log logr.Logger) *waker {
	w := &waker{controllers: map[string]controllerQueue{}, reported: map[string]bool{}, log: log}
	w.unclaimed = func(referrer Referrer) { w.reportNoSource(referrer.Kind) }
	return w
}

func (w *waker) attach(referrerKind string, controller controllerQueue) error {
	if previous, ok := w.controllers[referrerKind]; ok && previous.isRunning() {
		return fmt.Errorf("two controllers use the reference tracker's source for %q", referrerKind)
	}
	w.controllers[referrerKind] = controller
	return nil
}

func (w *waker) wake(referrer Referrer) {
	controller, ok := w.controllers[referrer.Kind]
	if !ok {
		w.unclaimed(referrer)
		return
	}
	controller.queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: referrer.Namespace, Name: referrer.Name}})
}

func (w *waker) reportNoSource(referrerKind string) {
	if w.reported[referrerKind] {
		return
	}
	w.reported[referrerKind] = true
	w.log.Error(nil, "Cannot wake a referrer, since no controller has started the source of its kind; is the kind misspelt?",
		"referrerKind", referrerKind, "kindsWithSource", slices.Sorted(maps.Keys(w.controllers)))
}
