package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

// ListenerSetReconciler stores the ListenerSets of our Gateways, with their certificates.
type ListenerSetReconciler struct{ *shared }

// The role of Kong's chart lacks this kind, so it has a role of its own.
// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=listenersets,verbs=get;list;watch,roleName=refgate-listenersets
// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=listenersets/status,verbs=update,roleName=refgate-listenersets

// SetupWithManager adds the reconciler's controller to a manager.
func (r *ListenerSetReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.ListenerSet).
		WatchesRawSource(r.changesTo(object.ListenerSet)).
		WatchesRawSource(r.secretsOf(object.ListenerSet)).
		WatchesRawSource(r.live.Informers.Source(object.Gateway, toRequests(r.setsOf), specChanged)).
		WatchesRawSource(r.classChanges(object.ListenerSet)).
		Complete(r)
}

func (r *ListenerSetReconciler) setsOf(gateway object.Object) []object.ID {
	return idsOf(r.cache.Children(object.ListenerSet, object.IDOf(gateway)))
}

// Reconcile brings the store up to date on one ListenerSet. It is ours if
// its Gateway is, even one that does not allow it: its status is then ours to write.
func (r *ListenerSetReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.ListenerSet, req)
	defer task.end()

	set, found := cluster.Get[*gatewayv1.ListenerSet](r.cache, req.NamespacedName)
	if !found {
		return task.release()
	}
	class, ours := r.classOfListenerSet(task.id)
	if !ours {
		return task.release()
	}
	if !task.isRecalled() && r.store.Latest(task.id) == nil {
		return task.awaitRecall()
	}
	version := task.index(ctx, set, class, references.ListenerSet(set))
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}

// classOfListenerSet reports whether a ListenerSet is ours, or may be for all that we are allowed to list.
func (s *shared) classOfListenerSet(id object.ID) (class store.Class, ours bool) {
	if s.isUnreadable(object.ListenerSet, id.Namespace) {
		return store.UndecidedClass, true
	}
	set, found := s.cache.Get(id).(*gatewayv1.ListenerSet)
	if !found {
		return store.NamedClass, false
	}
	gateway, isGateway := gatewayapi.GatewayOf(set)
	if !isGateway {
		return store.NamedClass, false
	}
	return s.classOfGateway(gateway)
}
