package controller

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// ReferenceGrantReconciler stores nothing. What a grant allows is stored with each referrer, so it only
// wakes those that a grant may concern. A request names their namespace, and has their kind as its name.
type ReferenceGrantReconciler struct{ *shared }

// +kubebuilder:rbac:groups=gateway.networking.k8s.io,resources=referencegrants,verbs=list;watch

// SetupWithManager adds the reconciler's controller to a manager.
func (r *ReferenceGrantReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.ReferenceGrant).
		WatchesRawSource(r.live.Informers.Source(object.ReferenceGrant, toRequests(referrersOf))).
		Complete(r)
}

func referrersOf(obj object.Object) (ids []object.ID) {
	grant, _ := obj.(*gatewayv1.ReferenceGrant)
	for _, from := range grant.Spec.From {
		if object.Kind(from.Kind).MayNeedGrants() {
			ids = append(ids, object.ID{Namespace: string(from.Namespace), Name: string(from.Kind)})
		}
	}
	return ids
}

// Reconcile wakes the objects of one kind in one namespace.
func (r *ReferenceGrantReconciler) Reconcile(_ context.Context, req reconcile.Request) (reconcile.Result, error) {
	for _, id := range idsOf(r.cache.InNamespace(object.Kind(req.Name), req.Namespace)) {
		r.enqueue(id)
	}
	return reconcile.Result{}, nil
}

// applyGrants sorts the objects of other namespaces that a version names into granted and denied.
// What a stored version has lost the right to is taken from it at once, however long the new one has to wait.
func (t *task) applyGrants(ctx context.Context, version *store.Version, foreign []object.ID) {
	var lost []object.ID
	for _, stored := range t.store.Versions(t.id) {
		for _, to := range stored.Granted {
			if !t.cache.IsGranted(t.id, to) {
				lost = append(lost, to)
			}
		}
	}
	t.store.Revoke(t.id, lost)

	for _, to := range foreign {
		if t.cache.IsGranted(t.id, to) {
			version.Granted = append(version.Granted, to)
		} else {
			version.Denied = append(version.Denied, to)
		}
	}
	if len(version.Denied) == 0 || t.startUp.initial || t.live == nil {
		return
	}
	if stored := t.store.Latest(t.id); stored == nil || stored.Doubt != "" || !store.Equivalent(stored.Object, version.Object) {
		version.Doubt = t.undeliveredGrant(ctx, version.Denied)
		t.doubt = cmp.Or(t.doubt, version.Doubt)
	}
}

// undeliveredGrant says why the cache may lack a grant for a denied reference, or returns "".
// Without this, creating a grant and then using it could close a route for a moment.
func (t *task) undeliveredGrant(ctx context.Context, denied []object.ID) string {
	now := time.Now()
	for _, to := range denied[:min(len(denied), maxLiveQuestions)] {
		if !t.opts.watches(to.As(object.ReferenceGrant)) || t.isUnreadable(object.ReferenceGrant, to.Namespace) {
			continue
		}
		undelivered, err := t.live.lag.Undelivered(ctx, object.ReferenceGrant, to.Namespace, now)
		if err != nil {
			return fmt.Sprintf("the ReferenceGrants of the namespace %s cannot be read: %v", to.Namespace, err)
		}
		allowsIt := func(obj object.Object) bool {
			grant, ok := obj.(*gatewayv1.ReferenceGrant)
			return ok && gatewayapi.Allows(grant, t.id, to)
		}
		// If the grant has arrived since it was found wanting, another reconcile is on its way.
		if slices.ContainsFunc(undelivered, allowsIt) || t.cache.IsGranted(t.id, to) {
			return fmt.Sprintf("a ReferenceGrant allows the use of %s, but the watch on referencegrants has not delivered it", to)
		}
	}
	return ""
}
