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

// KongClusterPluginReconciler stores the KongClusterPlugins of our class, with the Secrets that their configs come from.
type KongClusterPluginReconciler struct{ *shared }

// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongclusterplugins,verbs=get;list;watch
// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongclusterplugins/status,verbs=update

// SetupWithManager adds the reconciler's controller to a manager.
func (r *KongClusterPluginReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.KongClusterPlugin).
		WatchesRawSource(r.changesTo(object.KongClusterPlugin)).
		WatchesRawSource(r.secretsOf(object.KongClusterPlugin)).
		Complete(r)
}

// Reconcile brings the store up to date on one KongClusterPlugin.
func (r *KongClusterPluginReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.KongClusterPlugin, req)
	defer task.end()

	task.noteIfUnclaimed()
	plugin, found := cluster.Get[*kongv1.KongClusterPlugin](r.cache, req.NamespacedName)
	if !found {
		return task.releaseAbsent(ctx)
	}
	class, ours := r.classOf(plugin)
	if !ours {
		return task.release()
	}
	version := task.index(ctx, plugin, class, references.KongClusterPlugin(plugin))
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}
