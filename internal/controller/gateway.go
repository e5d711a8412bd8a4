package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

// GatewayReconciler stores the Gateways of our classes, with their certificates.
type GatewayReconciler struct{ *shared }

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=gateways,verbs=get;list;watch
// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=gateways/status,verbs=update

// SetupWithManager adds the reconciler's controller to a manager.
func (r *GatewayReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.Gateway).
		WatchesRawSource(r.changesTo(object.Gateway)).
		WatchesRawSource(r.secretsOf(object.Gateway)).
		WatchesRawSource(r.classChanges(object.Gateway)).
		Complete(r)
}

// Reconcile brings the store up to date on one Gateway.
func (r *GatewayReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.Gateway, req)
	defer task.end()

	gateway, found := cluster.Get[*gatewayv1.Gateway](r.cache, req.NamespacedName)
	if !found {
		return task.release()
	}
	class, ours := r.classOfGateway(task.id)
	if !ours {
		return task.release()
	}
	if !task.isRecalled() && r.store.Latest(task.id) == nil {
		return task.awaitRecall()
	}
	refs := references.Gateway(gateway)
	refs.Context = append([]object.ID{gatewayClassOf(gateway)}, r.opts.Gateways.Front...)
	version := task.index(ctx, gateway, class, refs)
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}

// classOfGateway reports whether a Gateway is ours, or may be for all that we are allowed to list.
func (s *shared) classOfGateway(id object.ID) (class store.Class, ours bool) {
	if !s.opts.Considers(id) {
		return store.NamedClass, false
	}
	if s.isUnreadable(object.Gateway, id.Namespace) {
		return store.UndecidedClass, true
	}
	gateway, found := s.cache.Get(id).(*gatewayv1.Gateway)
	if !found {
		return store.NamedClass, false
	}
	if s.isUnreadable(object.GatewayClass, "") {
		return store.UndecidedClass, true
	}
	gatewayClass, found := s.cache.Get(gatewayClassOf(gateway)).(*gatewayv1.GatewayClass)
	return store.NamedClass, found && s.opts.controls(gatewayClass)
}

func gatewayClassOf(gateway *gatewayv1.Gateway) object.ID {
	return object.ID{Kind: object.GatewayClass, Name: string(gateway.Spec.GatewayClassName)}
}
