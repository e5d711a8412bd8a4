package controller

import (
	"context"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// EndpointSliceReconciler follows the EndpointSlices of the Services in use. A request names a Service, and
// all its slices are stored in one step, so that an endpoint that moves between two of them is never missing.
type EndpointSliceReconciler struct{ *shared }

// +kubebuilder:rbac:groups=discovery.k8s.io,resources=endpointslices,verbs=list;watch

// SetupWithManager adds the reconciler's controller to a manager.
func (r *EndpointSliceReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.ServiceEndpoints).Complete(r)
}

// Reconcile brings the store up to date on the slices of one Service.
func (r *EndpointSliceReconciler) Reconcile(_ context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.ServiceEndpoints, req)
	defer task.end()

	if !r.store.IsUsed(task.id) {
		r.backends.Release(task.id)
		return task.release()
	}
	held := r.backends.Hold(task.id, time.Time{})
	if !held.Known {
		return task.await(task.id.String(), held.Err)
	}
	if len(held.Objects) == 0 {
		return task.release()
	}
	task.put(&indexed{Version: store.Version{Members: held.Objects}}, nil)
	return task.requeueIfMissing(nil)
}
