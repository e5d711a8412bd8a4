package controller

import (
	"context"
	"math"
	"slices"
	"strings"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

// workersOf is more than one for the kinds whose reconciles may ask the API server whether the cache is behind.
func workersOf(kind object.Kind) int {
	switch {
	case kind == object.ServicePolicies, kind == object.KongPlugin:
		return 4
	case kind == object.KongClusterPlugin, kind.MayNeedGrants():
		return 2
	default:
		return 1
	}
}

type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// liveCluster is what the reconcilers have only when they run against a cluster.
type liveCluster struct {
	Cluster
	lag        *cluster.Lag
	secondLook secondLook
	// queues are made before any controller starts, so that one can wake another that has not started yet.
	queues map[object.Kind]queue
}

func (l *liveCluster) enqueue(id object.ID) { l.queues[id.Kind].Add(requestFor(id)) }

func requestFor(id object.ID) reconcile.Request {
	return reconcile.Request{NamespacedName: types.NamespacedName{Namespace: id.Namespace, Name: id.Name}}
}

// controllerFor starts to build the controller of a kind. It runs on every replica, and takes part in the start-up barrier.
func (s *shared) controllerFor(mgr manager.Manager, kind object.Kind) *builder.Builder {
	name := strings.ToLower(string(listedKind(kind)))
	requests := workqueue.NewTypedRateLimitingQueueWithConfig(
		workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, lastRetry),
		workqueue.TypedRateLimitingQueueConfig[reconcile.Request]{Name: name},
	)
	s.live.queues[kind] = requests
	log := s.log.WithValues("kind", listedKind(kind)).V(1)
	return builder.ControllerManagedBy(mgr).
		Named(name).
		WithOptions(controller.Options{
			NeedLeaderElection:      new(false),
			MaxConcurrentReconciles: workersOf(kind),
			NewQueue:                func(string, workqueue.TypedRateLimiter[reconcile.Request]) queue { return requests },
			LogConstructor:          func(*reconcile.Request) logr.Logger { return log },
			// A list that fails is retried for ever, and /readyz says why. Exiting would only add a crash loop.
			CacheSyncTimeout: math.MaxInt64,
		}).
		WatchesRawSource(firstLists{Func: func(context.Context, queue) error { return nil }, shared: s, kind: kind})
}

// changesTo returns the source that reconciles each object of a kind when it changes.
func (s *shared) changesTo(kind object.Kind) source.Source {
	return s.live.Informers.Source(kind, &handler.EnqueueRequestForObject{})
}

// secretsOf returns the source that reconciles the objects of a kind when one of their Secrets changes.
func (s *shared) secretsOf(kind object.Kind) source.Source {
	return s.live.Tracker.Source(string(kind))
}

// toRequests returns a handler that reconciles the objects that a change to another concerns.
func toRequests(concerned func(changed object.Object) []object.ID) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(_ context.Context, changed object.Object) (requests []reconcile.Request) {
		for _, id := range concerned(changed) {
			requests = append(requests, requestFor(id))
		}
		return requests
	})
}

// ifInUse returns the ID of an object of an on-demand kind if it is in use. Changes to the others cost no reconcile.
func (s *shared) ifInUse(obj object.Object) []object.ID { return s.inUse(object.IDOf(obj)) }

func (s *shared) inUse(ids ...object.ID) []object.ID {
	return slices.DeleteFunc(ids, func(id object.ID) bool { return !s.store.IsUsed(id) })
}

// specChanged lets all events pass but the updates that change only a status or metadata. Deletion changes the generation too.
var specChanged = predicate.Funcs{
	UpdateFunc: func(e event.UpdateEvent) bool { return !object.SameSpec(e.ObjectOld, e.ObjectNew) },
}

func idsOf(objects []object.Object) []object.ID {
	ids := make([]object.ID, len(objects))
	for i, obj := range objects {
		ids[i] = object.IDOf(obj)
	}
	return ids
}
