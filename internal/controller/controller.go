// Package controller has one reconciler per kind. Each takes the same five steps:
//
//  1. Is the object ours?
//  2. Index its references.
//  3. Fetch the Secrets that are not held yet.
//  4. Put it in the store.
//  5. If a Secret is missing, requeue with backoff.
//
// No reconciler waits for a Secret or for another object. It stores what it knows, and is
// woken when there is more to know. Package graph decides when a new version is fit to be served.
package controller

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Reconciler is the reconciler of one kind.
type Reconciler interface {
	reconcile.Reconciler
	SetupWithManager(manager.Manager) error
}

// newReconcilers returns the reconcilers, by the kind that each stores.
func newReconcilers(s *shared) map[object.Kind]Reconciler {
	reconcilers := map[object.Kind]Reconciler{
		object.Ingress:           &IngressReconciler{s},
		object.IngressClass:      &IngressClassReconciler{s},
		object.TCPIngress:        &TCPIngressReconciler{s},
		object.UDPIngress:        &UDPIngressReconciler{s},
		object.Service:           &ServiceReconciler{s},
		object.ServiceEndpoints:  &EndpointSliceReconciler{s},
		object.GatewayClass:      &GatewayClassReconciler{s},
		object.Gateway:           &GatewayReconciler{s},
		object.ListenerSet:       &ListenerSetReconciler{s},
		object.ReferenceGrant:    &ReferenceGrantReconciler{s},
		object.ServicePolicies:   &BackendTLSPolicyReconciler{s},
		object.KongPlugin:        &KongPluginReconciler{s},
		object.KongClusterPlugin: &KongClusterPluginReconciler{s},
		object.KongConsumer:      &KongConsumerReconciler{s},
		object.KongVault:         &KongVaultReconciler{s},
		object.Secret:            &CAReconciler{s, object.Secret},
		object.ConfigMap:         &CAReconciler{s, object.ConfigMap},
	}
	for _, kind := range gatewayapi.RouteKinds {
		reconcilers[kind] = &RouteReconciler{s, kind}
	}
	for _, kind := range settingsKinds {
		reconcilers[kind] = &SettingsReconciler{s, kind}
	}
	for _, kind := range unservedKinds {
		reconcilers[kind] = &UnservedReconciler{s, kind}
	}
	return reconcilers
}

// shared is what all reconcilers work with.
type shared struct {
	opts  Options
	cache *cluster.Cache
	// backends has the Services in use and their EndpointSlices kept in the cache, and wakes their reconcilers.
	backends *cluster.Holder
	tracker  tracker
	store    *store.Store
	barrier  *startupBarrier
	// catchUp is nil unless everything is being reconciled again after a restore of etcd.
	catchUp atomic.Pointer[startupBarrier]
	// enqueue has an object of any kind reconciled.
	enqueue func(object.ID)
	// live is nil when the reconcilers run on a fixed set of objects.
	live *liveCluster

	// A returned error would be logged each time, and a fixed RequeueAfter would not grow.
	backoff       workqueue.TypedRateLimiter[object.ID]
	lookupBackoff workqueue.TypedRateLimiter[object.ID]
	log           logr.Logger
	advisedOnRole sync.Once
}

// tracker is the part of a reftrack.Tracker that the reconcilers use.
type tracker interface {
	TrackSince(since time.Time, referrer reftrack.Referrer, refs ...reftrack.Ref) reftrack.Results
	Forget(referrer reftrack.Referrer)
}

const (
	firstRetry = time.Second
	lastRetry  = 5 * time.Minute
	// lastLookupRetry is well within the minute for which a route waits for its BackendTLSPolicies.
	lastLookupRetry = 10 * time.Second
)

func newShared(opts Options, cache *cluster.Cache, tracker tracker, into *store.Store) *shared {
	s := &shared{
		opts:          opts,
		cache:         cache,
		tracker:       tracker,
		store:         into,
		backoff:       workqueue.NewTypedItemExponentialFailureRateLimiter[object.ID](firstRetry, lastRetry),
		lookupBackoff: workqueue.NewTypedItemExponentialFailureRateLimiter[object.ID](firstRetry, lastLookupRetry),
	}
	s.backends = cache.NewHolder(func(id object.ID) { s.enqueue(id) })
	return s
}

// isUnreadable reports whether the cache lacks a kind in a namespace only because we may not list it.
// Ask this before the cache: the other way round, a list could arrive between the two answers.
func (s *shared) isUnreadable(kind object.Kind, namespace string) bool {
	return s.live != nil && s.live.Informers.Health.IsUnreadable(kind, namespace)
}

// keysOf returns what the reconciler of a kind has to look at to catch up with the cache.
// That is nothing for a kind that is stored on demand, or that only wakes others.
func (s *shared) keysOf(kind object.Kind) []object.ID {
	switch {
	case kind == object.IngressClass:
		return []object.ID{s.opts.ourClass()}
	case kind == object.ReferenceGrant, store.IsOnDemand(kind):
		return nil
	}
	return idsOf(s.cache.List(kind))
}
