package controller

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Cluster is what the reconcilers read from.
type Cluster struct {
	Client    *cluster.Client
	Informers *cluster.Informers
	Tracker   *reftrack.Tracker
}

// Runner runs the reconcilers against a cluster. They run on every replica, so
// that a standby has the whole state when it takes over.
type Runner struct {
	shared      *shared
	reconcilers map[object.Kind]Reconciler
	syncTimeout time.Duration
	recovery    recovery
}

// NewRunner returns reconcilers that fill the store. It must be called before the informers
// start. After syncTimeout, Secrets that cannot be read no longer keep the store from becoming store.Overdue.
func NewRunner(opts Options, from Cluster, into *store.Store, syncTimeout time.Duration, log logr.Logger) *Runner {
	s := newShared(opts, from.Informers.Cache, from.Tracker, into)
	r := &Runner{shared: s, reconcilers: newReconcilers(s), syncTimeout: syncTimeout}
	s.log = log
	s.barrier = newStartupBarrier(len(r.reconcilers), into.Advance)
	s.live = &liveCluster{Cluster: from, lag: cluster.NewLag(from.Client, from.Informers.Cache), queues: map[object.Kind]queue{}}
	s.enqueue = s.live.enqueue
	s.leaveOutForeign(from.Informers)
	from.Informers.Health.OnAccess(r.accessChanged)
	return r
}

// SetupWithManager adds the runner and a controller for each reconciler to a manager.
func (r *Runner) SetupWithManager(mgr manager.Manager) error {
	for kind, reconciler := range r.reconcilers {
		if err := reconciler.SetupWithManager(mgr); err != nil {
			return fmt.Errorf("creating the controller for %s: %w", listedKind(kind).Type().Resource, err)
		}
	}
	return mgr.Add(r)
}

// NeedLeaderElection tells a manager to start the runner on every replica.
func (*Runner) NeedLeaderElection() bool { return false }

// Start sees the initial load through, and wakes the objects whose earlier versions the store has retired, until ctx ends.
func (r *Runner) Start(ctx context.Context) error {
	var looking sync.WaitGroup
	defer looking.Wait()
	looking.Go(func() { r.readWhatRoutesNeed(ctx) })

	timeout := time.After(r.syncTimeout)
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-timeout:
			if err := r.Err(); err != nil {
				r.shared.log.Error(err, "The initial state is not loaded after --cache-sync-timeout; "+
					"a Kong that has a config is left alone")
				r.shared.barrier.timeOut()
			}
		case <-r.shared.store.Retired():
			for _, id := range r.shared.store.TakeRetired() {
				r.shared.enqueue(id)
			}
		}
	}
}

// readWhatRoutesNeed waits until the initial routes have been read. It then has their
// backends read, and tries the second look until that succeeds or ctx ends.
func (r *Runner) readWhatRoutesNeed(ctx context.Context) {
	select {
	case <-r.shared.barrier.allRead:
	case <-ctx.Done():
		return
	}
	r.shared.live.Informers.BeginReads()
	backoff := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: 10, Cap: lastLookupRetry}
	_ = backoff.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (done bool, _ error) {
		return r.shared.trySecondLook(ctx), nil
	})
}

// Err says what the initial state is waiting for, or what has yet to be read again after a restore of etcd. Otherwise it is nil.
func (r *Runner) Err() error {
	if err := r.shared.live.Informers.Health.Err(); err != nil {
		return err
	}
	if err := r.shared.barrier.err(); err != nil {
		return err
	}
	return r.recovery.err(r.shared.live.Cluster)
}

// BackendStates counts the Services in use, and their sets of EndpointSlices, by what is known of them.
func (r *Runner) BackendStates() map[object.Kind]map[cluster.HoldingState]int {
	return r.shared.backends.States()
}

// accessChanged tells the store of a kind that may not be listed. When the right is granted
// everything is reconciled again, since any object may have been decided without that kind.
func (r *Runner) accessChanged(kind object.Kind, namespace string, readable bool) {
	scope := store.Scope{Kind: kind, Namespace: namespace}
	if !readable {
		r.shared.store.SetUnreadable(scope)
		return
	}
	for _, id := range r.shared.store.SetReadable(scope, r.cachedKeys()) {
		r.shared.enqueue(id)
	}
}

// cachedKeys returns what all reconcilers have to look at to catch up with the cache.
func (r *Runner) cachedKeys() (keys []object.ID) {
	for kind := range r.reconcilers {
		keys = append(keys, r.shared.keysOf(kind)...)
	}
	return keys
}

// firstLists is a source that keeps a controller's workers from starting until every kind has been
// listed: before that, an object that is not in the cache might still exist. It then queues the initial objects.
type firstLists struct {
	source.Func
	shared *shared
	kind   object.Kind
}

func (f firstLists) WaitForSync(ctx context.Context) error {
	select {
	case <-f.shared.live.Informers.Health.Listed():
	case <-ctx.Done():
		return nil
	}
	keys := f.shared.keysOf(f.kind)
	f.shared.barrier.addKind(keys)
	for _, id := range keys {
		f.shared.enqueue(id)
	}
	return nil
}
