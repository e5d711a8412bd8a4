// Example is a controller that checks the image pull Secrets of ServiceAccounts,
// and holds no other Secret. It only reads, so it is safe to run against any cluster.
package main

import (
	"context"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/refgate/refgate/pkg/reftrack"
)

func main() {
	ctrl.SetLogger(klog.Background())
	mgr, err := ctrl.NewManager(ctrl.GetConfigOrDie(), ctrl.Options{Metrics: server.Options{BindAddress: "0"}})
	check(err)
	tracker, err := reftrack.New(mgr.GetConfig(), reftrack.Options{})
	check(err)
	check(mgr.Add(tracker))
	accounts := tracker.For("ServiceAccount")

	reconciler := reconcile.Func(func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		var account corev1.ServiceAccount // Stays empty if it is gone, which lets go of its Secrets.
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, &account); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, err
		}
		var refs []reftrack.Ref
		for _, secret := range account.ImagePullSecrets {
			refs = append(refs, reftrack.Ref{Kind: reftrack.Secret, Namespace: req.Namespace, Name: secret.Name})
		}
		for _, result := range accounts.Track(req.NamespacedName, refs...) {
			usable := result.State == reftrack.Present && len(result.Object.Data[corev1.DockerConfigJsonKey]) > 0
			log.Printf("%s: %s is %s, usable: %t", req, result.Ref, result.State, usable)
		}
		return ctrl.Result{}, nil // The tracker's source brings the account back when a Secret changes.
	})
	check(ctrl.NewControllerManagedBy(mgr).For(&corev1.ServiceAccount{}).
		WatchesRawSource(accounts.Source()).Complete(reconciler))
	check(mgr.Start(ctrl.SetupSignalHandler()))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
