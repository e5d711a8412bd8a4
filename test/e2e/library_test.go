package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
	"github.com/refgate/refgate/test/sandbox"
)

const pullingAccount = "apiVersion: v1\nkind: ServiceAccount\nmetadata: {name: builder}\nimagePullSecrets: [{name: registry}]"

func TestLibraryExample(t *testing.T) {
	e := newEnv(t)
	binary := filepath.Join(t.TempDir(), "example")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", binary, "./pkg/reftrack/example")
	build.Dir = sandbox.Path()
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)

	log, err := os.Create(binary + ".log")
	require.NoError(t, err)
	defer log.Close()
	example, err := sandbox.StartProcess(binary, nil, []string{"KUBECONFIG=" + e.cluster.Kubeconfig}, log)
	require.NoError(t, err)
	defer example.Kill()
	says := func(want string) check {
		return func() error {
			text, err := os.ReadFile(log.Name())
			if err == nil && !strings.Contains(string(text), e.expand("$NS/builder: Secret $NS/registry is "+want)) {
				err = fmt.Errorf("the example has not said %q:\n%s", want, text)
			}
			return err
		}
	}

	e.apply(pullingAccount)
	e.eventually(says("absent"))
	e.apply(secret("registry", fields{"misnamed": "{}"}))
	e.eventually(says("present, usable: false"))
	e.apply(secret("registry", fields{".dockerconfigjson": "{}"}))
	e.eventually(says("present, usable: true"))
	assert.NoError(t, example.Stop())
}

// The referrers are in one cluster and their Secrets in another, as in a management cluster.
func TestLibraryAgainstASecondCluster(t *testing.T) {
	second := newClusterEnv(t)
	for _, mode := range []reftrack.Mode{reftrack.Metadata, reftrack.Named} {
		t.Run(string(mode), func(t *testing.T) {
			first := newEnvIn(t, shared)
			remote := *second
			remote.t, remote.ns = t, first.ns
			require.NoError(t, remote.cluster.CreateNamespace(t.Context(), remote.ns))

			tracker, err := reftrack.New(second.cluster.Config, reftrack.Options{Mode: mode})
			require.NoError(t, err)
			sees := first.runPullSecretReader(tracker)

			first.apply(pullingAccount, secret("registry", fields{"key": "from the wrong cluster"}))
			first.eventually(sees("no Secret"))
			for _, value := range []string{"created", "changed"} {
				remote.apply(secret("registry", fields{"key": value}))
				first.eventually(sees(value))
			}
			remote.delete(secret("registry", nil))
			first.eventually(sees("no Secret"))

			first.delete(pullingAccount)
			first.eventually(sees("no account"))
			assert.Zero(t, tracker.Stats().Watches)
		})
	}
}

// runPullSecretReader runs a controller that has tracker as its source and its reader, and returns a check of what it last read.
func (e *env) runPullSecretReader(tracker *reftrack.Tracker) (sees func(string) check) {
	mgr, err := manager.New(e.cluster.Config, manager.Options{
		Metrics:    server.Options{BindAddress: "0"},
		Cache:      cache.Options{DefaultNamespaces: map[string]cache.Config{e.ns: {}}},
		Controller: config.Controller{SkipNameValidation: new(true)},
	})
	require.NoError(e.t, err)
	require.NoError(e.t, mgr.Add(tracker))

	var seen atomic.Value
	seen.Store("nothing yet")
	reconciler := reconcile.Func(func(ctx context.Context, req reconcile.Request) (reconcile.Result, error) {
		referrer := reftrack.Referrer{Kind: "account", Namespace: req.Namespace, Name: req.Name}
		var account corev1.ServiceAccount
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, &account); err != nil {
			tracker.Forget(referrer)
			seen.Store("no account")
			return reconcile.Result{}, client.IgnoreNotFound(err)
		}
		key := client.ObjectKey{Namespace: req.Namespace, Name: account.ImagePullSecrets[0].Name}
		tracker.Track(referrer, reftrack.Ref{Kind: reftrack.Secret, Namespace: key.Namespace, Name: key.Name})
		var pull corev1.Secret
		err := tracker.Get(ctx, key, &pull)
		if err == nil {
			seen.Store(string(pull.Data["key"]))
		} else if apierrors.IsNotFound(err) {
			seen.Store("no Secret")
		}
		return reconcile.Result{}, client.IgnoreNotFound(err)
	})
	require.NoError(e.t, builder.ControllerManagedBy(mgr).For(&corev1.ServiceAccount{}).
		WatchesRawSource(tracker.Source("account")).Complete(reconciler))

	stopped := make(chan error)
	go func() { stopped <- mgr.Start(e.t.Context()) }()
	e.t.Cleanup(func() { assert.NoError(e.t, <-stopped) })
	return func(want string) check {
		return equal[any]("what the controller has read", want, func() (any, error) { return seen.Load(), nil })
	}
}

func TestLibraryTracksOtherKinds(t *testing.T) {
	for _, mode := range []reftrack.Mode{reftrack.Metadata, reftrack.Named} {
		t.Run(string(mode), func(t *testing.T) {
			e := newEnv(t)
			tracker, err := reftrack.New(e.cluster.Config, reftrack.Options{Mode: mode, Namespaces: []string{e.ns}})
			require.NoError(t, err)
			go func() { _ = tracker.Start(t.Context()) }()
			add := func(opts reftrack.KindOptions, namespace, name string) reftrack.Ref {
				kind, err := tracker.AddKind(opts)
				require.NoError(t, err)
				return reftrack.Ref{Kind: kind, Namespace: namespace, Name: name}
			}
			pluginRef := add(reftrack.KindOptions{
				Object:   &kongv1.KongPlugin{},
				Resource: schema.GroupVersionResource{Group: "configuration.konghq.com", Version: "v1", Resource: "kongplugins"},
				Trim:     func(obj client.Object) { obj.SetLabels(nil) },
			}, e.ns, "auth")
			roleRef := add(reftrack.KindOptions{
				Object: &rbacv1.ClusterRole{}, Resource: rbacv1.SchemeGroupVersion.WithResource("clusterroles"), ClusterScoped: true,
			}, "", e.ns+":viewer")
			misspeltRef := add(reftrack.KindOptions{
				Object: &corev1.Service{}, Resource: corev1.SchemeGroupVersion.WithResource("servises"),
			}, e.ns, "web")
			tracker.For("Route").Track(client.ObjectKey{Namespace: e.ns, Name: "web"}, pluginRef, roleRef, misspeltRef)

			// Nothing is tracked again below, so only a watch can bring a change.
			holds := func(ref reftrack.Ref, into client.Object, want string) check {
				return equal("the annotation of "+ref.String(), want, func() (string, error) {
					err := tracker.Get(t.Context(), client.ObjectKey{Namespace: ref.Namespace, Name: ref.Name}, into)
					if apierrors.IsNotFound(err) {
						return "absent", nil
					}
					return into.GetAnnotations()["step"], err
				})
			}
			var gotPlugin kongv1.KongPlugin
			var gotRole rbacv1.ClusterRole
			bothHold := func(want string) check {
				return all(holds(pluginRef, &gotPlugin, want), holds(roleRef, &gotRole, want))
			}

			e.now(bothHold("absent"))
			for _, step := range []string{"created", "changed"} {
				e.apply(fmt.Sprintf(pluginAndRole, step))
				e.eventually(bothHold(step))
			}
			assert.Equal(t, "key-auth", gotPlugin.PluginName)
			assert.Empty(t, gotPlugin.Labels)
			assert.Empty(t, gotPlugin.ManagedFields)
			e.delete(fmt.Sprintf(pluginAndRole, "deleted"))
			e.eventually(bothHold("absent"))

			err = tracker.Get(t.Context(), client.ObjectKey{Namespace: e.ns, Name: "web"}, &corev1.Service{})
			assert.ErrorIs(t, err, reftrack.ErrKindNotServed)
		})
	}
}

const pluginAndRole = `
apiVersion: configuration.konghq.com/v1
kind: KongPlugin
metadata: {name: auth, labels: {trimmed: away}, annotations: {step: %[1]s}}
plugin: key-auth
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: "$NS:viewer", annotations: {step: %[1]s}}
`
