package controller

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// KongPluginReconciler stores KongPlugins, with the Secrets that their configs come from.
type KongPluginReconciler struct{ *shared }

// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongplugins,verbs=get;list;watch
// +kubebuilder:rbac:groups=configuration.konghq.com,resources=kongplugins/status,verbs=update

// SetupWithManager adds the reconciler's controller to a manager.
func (r *KongPluginReconciler) SetupWithManager(mgr manager.Manager) error {
	return r.controllerFor(mgr, object.KongPlugin).
		WatchesRawSource(r.changesTo(object.KongPlugin)).
		WatchesRawSource(r.secretsOf(object.KongPlugin)).
		Complete(r)
}

// Reconcile brings the store up to date on one KongPlugin. The kind has no class, so every one is ours.
func (r *KongPluginReconciler) Reconcile(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
	task := r.begin(object.KongPlugin, req)
	defer task.end()

	plugin, found := cluster.Get[*kongv1.KongPlugin](r.cache, req.NamespacedName)
	if !found {
		return task.releaseAbsent(ctx)
	}
	version := task.index(ctx, plugin, store.NamedClass, references.KongPlugin(plugin))
	secrets := task.fetch(version)
	task.put(version, secrets)
	return task.requeueIfMissing(secrets)
}
