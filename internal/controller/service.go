package controller

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

// ServiceReconciler follows a Service, and fetches its certificates, only while an object of ours uses it.
type ServiceReconciler struct{ *shared }

// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch

// SetupWithManager adds the reconciler's controller to a manager.
func (r *ServiceReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.Service).
		WatchesRawSource(r.secretsOf(object.Service)).
		Complete(r)
}

// Reconcile brings the store up to date on one Service.
func (r *ServiceReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.Service, req)
	defer task.end()

	if !r.store.IsUsed(task.id) {
		r.backends.Release(task.id)
		return task.release()
	}
	// A Service that was absent may have been created for the route that has just named it.
	var absentAfter time.Time
	if task.asked.Live {
		absentAfter = task.asked.At
	}
	held := r.backends.Hold(task.id, absentAfter)
	if !held.Known {
		return task.await(task.id.String(), held.Err)
	}
	if len(held.Objects) == 0 {
		return task.release()
	}
	service, _ := held.Objects[0].(*corev1.Service)
	version := task.index(ctx, service, store.NamedClass, references.Service(service))
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}
