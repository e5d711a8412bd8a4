package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// KongConsumerReconciler stores the consumers of our class, with their credentials.
type KongConsumerReconciler struct{ *shared }

// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongconsumers,verbs=get;list;watch
// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongconsumers/status,verbs=update

// SetupWithManager adds the reconciler's controller to a manager.
func (r *KongConsumerReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.KongConsumer).
		WatchesRawSource(r.changesTo(object.KongConsumer)).
		WatchesRawSource(r.secretsOf(object.KongConsumer)).
		Complete(r)
}

// Reconcile brings the store up to date on one KongConsumer.
func (r *KongConsumerReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.KongConsumer, req)
	defer task.end()

	task.noteIfUnclaimed()
	consumer, found := cluster.Get[*kongv1.KongConsumer](r.cache, req.NamespacedName)
	if !found {
		return task.release()
	}
	class, ours := r.classOf(consumer)
	if !ours || consumer.Spec.ControlPlaneRef.IsKonnect() {
		return task.release()
	}
	version := task.index(ctx, consumer, class, references.KongConsumer(consumer))
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}
