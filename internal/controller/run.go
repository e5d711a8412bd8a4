package controller

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

const (
	firstRetry = time.Second
	lastRetry  = 5 * time.Minute
	// Reconciles wait for the network only to confirm that something is absent.
	workersPerKind = 4
)

// Runner runs the reconcilers against a cluster. They run on every replica, so
// that a standby has the whole state when it takes over.
type Runner struct {
	*Controllers
	mirror      *cluster.Mirror
	sources     func(referrerKind string) source.Source
	syncTimeout time.Duration
}

// Cluster is what the reconcilers read from.
type Cluster struct {
	Client  *cluster.Client
	Cache   *cluster.Cache
	Mirror  *cluster.Mirror
	Tracker *reftrack.Tracker
}

// NewRunner returns reconcilers that fill the store. It must be called before the
// mirror starts. After syncTimeout, references that cannot be read stop holding
// their referrers back, and the store becomes store.Overdue.
func NewRunner(opts Options, from Cluster, into *store.Store, syncTimeout time.Duration, log logr.Logger) *Runner {
	c := newControllers(opts, from.Cache, from.Tracker, into)
	c.client, c.log = from.Client, log
	return &Runner{Controllers: c, mirror: from.Mirror, sources: from.Tracker.Source, syncTimeout: syncTimeout}
}

// Start reconciles until ctx ends.
func (r *Runner) Start(ctx context.Context) error {
	timeout := time.AfterFunc(r.syncTimeout, func() {
		if err := r.Err(); err != nil {
			r.log.Error(err, "The initial state is not loaded after --cache-sync-timeout; a Kong that has a config is left alone")
			r.work.markOverdue()
		}
	})
	defer timeout.Stop()

	// Until every kind is listed, an object that is not in the cache might still exist.
	select {
	case <-r.mirror.Synced():
	case <-ctx.Done():
		return nil
	}
	r.work.markListed()

	group, ctx := errgroup.WithContext(ctx)
	for kind := range r.kinds {
		c, err := r.newController(kind)
		if err != nil {
			return fmt.Errorf("creating the %s controller: %w", kind, err)
		}
		group.Go(func() error { return c.Start(ctx) })
	}
	return group.Wait()
}

// Err says what the initial state is waiting for, and is nil once it is loaded.
func (r *Runner) Err() error {
	if err := r.mirror.Err(); err != nil {
		return err
	}
	return r.work.err()
}

func (r *Runner) newController(kind object.Kind) (controller.Controller, error) {
	// A returned error would be logged each time, and a fixed RequeueAfter would not grow.
	backoff := workqueue.NewTypedItemExponentialFailureRateLimiter[object.ID](firstRetry, lastRetry)
	log := r.log.WithValues("kind", kind)
	c, err := controller.NewUnmanaged(strings.ToLower(string(kind)), controller.Options{
		SkipNameValidation:      new(true),
		UsePriorityQueue:        new(false),
		MaxConcurrentReconciles: workersPerKind,
		LogConstructor:          func(*reconcile.Request) logr.Logger { return log.V(1) },
		Reconciler: reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
			id := object.ID{Kind: kind, Namespace: req.Namespace, Name: req.Name}
			result := r.reconcile(ctx, id)
			if !result.giveUpAt.IsZero() { // The backoff may have grown to minutes for a Secret that is missing.
				return reconcile.Result{RequeueAfter: max(time.Until(result.giveUpAt), time.Millisecond)}, nil
			}
			if !result.retry {
				backoff.Forget(id)
				return reconcile.Result{}, nil
			}
			delay := backoff.When(id)
			log.V(1).Info("A reference is missing", "object", req.String(), "waitingFor", result.waitingFor, "retryIn", delay.String())
			return reconcile.Result{RequeueAfter: delay}, nil
		}),
	})
	if err != nil {
		return nil, err
	}
	changes := source.Func(func(_ context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		r.work.attach(kind, func(id object.ID) {
			queue.Add(reconcile.Request{NamespacedName: types.NamespacedName{Namespace: id.Namespace, Name: id.Name}})
		})
		return nil
	})
	if err := c.Watch(changes); err != nil {
		return nil, err
	}
	return c, c.Watch(r.sources(string(kind)))
}

func (c *Controllers) reconcile(ctx context.Context, id object.ID) outcome {
	return c.work.do(id, func() outcome {
		r := c.kinds[id.Kind]
		return r.reconcile(ctx, id)
	})
}
