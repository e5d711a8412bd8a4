package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// asDeployed returns the settings for memory that config/controller has, and its limit.
func (e *env) asDeployed() (opts sandbox.ControllerOptions, limit int64) {
	return e.asDeployedBy(sandbox.Path("config", "controller", "deployment.yaml"))
}

// asDeployedBy is asDeployed for the controller's Deployment in a file.
func (e *env) asDeployedBy(file string) (opts sandbox.ControllerOptions, limit int64) {
	t := e.t
	objects, err := sandbox.ReadManifests(file)
	require.NoError(t, err)
	objects = slices.DeleteFunc(objects, func(obj *unstructured.Unstructured) bool {
		return obj.GetKind() != "Deployment" || obj.GetName() != "refgate"
	})
	require.Len(t, objects, 1)
	var deployment appsv1.Deployment
	require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(objects[0].Object, &deployment))
	container := deployment.Spec.Template.Spec.Containers[0]
	opts = sandbox.ControllerOptions{Args: []string{"--kong-admin-url=" + e.kong.AdminURL(), "--ingress-class=" + e.ns}}
	for _, v := range container.Env {
		if v.Name == "GOMEMLIMIT" || strings.HasPrefix(v.Name, "CONTROLLER_MAX_") {
			opts.Env = append(opts.Env, v.Name+"="+v.Value)
		}
	}
	return opts, container.Resources.Limits.Memory().Value()
}

func (e *env) requirePeakBelow(limit int64) {
	peak := e.peakRSS()
	e.t.Logf("peak RSS %d MiB", peak>>20)
	if !sandbox.RaceEnabled() { // The detector's own memory would count.
		require.Less(e.t, peak, limit)
	}
}

func TestLabelledCAsWithLargeMetadataFitTheDeploymentsMemoryLimit(t *testing.T) {
	e := newEnv(t)
	count, large := 120, strings.Repeat("x", 125_000)
	if *long {
		count = 500
	}
	for i := range count {
		require.NoError(t, e.cluster.Client.Create(t.Context(), &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{
				Namespace: e.ns, Name: fmt.Sprint("ca-", i), Labels: fields{"konghq.com/ca-cert": "true"},
				Annotations: fields{"konghq.com/tags": large, "konghq.com/unknown": large},
			},
		}))
	}
	opts, limit := e.asDeployed()
	opts.Args = append(opts.Args, "--watch-namespace="+e.ns)
	e.launchWith(opts)
	e.eventually(e.warned(fmt.Sprint("Secret/ca-", count-1), "the CA is left out"))
	heap, err := e.scrape("go_memstats_heap_alloc_bytes")
	require.NoError(t, err)
	require.Less(t, heap, 2*float64(len(large)*count), "the heap is smaller than the annotations")
	e.requirePeakBelow(limit)
}

func TestFullBudgetsFitTheDeploymentsMemoryLimit(t *testing.T) {
	e := newEnvIn(t, shared) // It runs alone: starved of CPU, Go's collector lets the heap pass GOMEMLIMIT.
	e.kong.Stop()
	e.kong = e.newKong(gateway.Options{LargeConfigs: true})
	opts, limit := e.asDeployed()

	// Three namespaces each reference 7 MB, of which all that is held goes into the config.
	for n := range 3 {
		namespace := fmt.Sprint(e.ns, "-", n)
		require.NoError(t, e.cluster.CreateNamespace(t.Context(), namespace))
		opts.Args = append(opts.Args, "--watch-namespace="+namespace)
		for i := range 14 {
			name := fmt.Sprint("app-", i)
			require.NoError(t, e.cluster.Apply(t.Context(), namespace, e.expand(docs(
				secret(name, fields{"config": inline(fields{"body": strings.Repeat("x", 500_000)})}),
				plugin(name, "request-termination", configFrom(name)),
				ingress{name: name, host: namespace + name, plugins: name}.yaml(),
			))))
		}
	}
	e.launchWith(opts)
	require.NoError(t, e.controller.WaitReady(t.Context()))
	scraped := func(name string, labels ...string) func() float64 {
		return func() float64 {
			value, _ := e.scrape(name, labels...)
			return value
		}
	}
	for i := range 5 { // Each change builds a config beside the last.
		before := scraped("ingress_controller_configuration_push_count")()
		require.NoError(t, e.cluster.Apply(t.Context(), e.ns+"-0", e.expand(ingress{name: fmt.Sprint("change-", i)}.yaml())))
		e.eventually(atLeast("the number of pushes", before+1, scraped("ingress_controller_configuration_push_count")))
	}
	e.now(atLeast("what is over budget", 1, scraped("refgate_references", "state=over_budget")),
		atLeast("the size of the config", 11e6, scraped("ingress_controller_configuration_push_size")))
	e.requirePeakBelow(limit)
}

// With -long, both the budget for names and that for bytes are full.
func TestFullBudgetsFitTheMemoryLimitOfTheNamedMode(t *testing.T) {
	e := newEnv(t)
	e.kong.Stop()
	e.kong = e.newKong(gateway.Options{LargeConfigs: true})
	opts, limit := e.asDeployedBy(e.renderNamedMode())
	require.Contains(t, opts.Env, "CONTROLLER_MAX_REFERENCES=10000", "the overlay's limit is made for this budget")

	const namespaces, keysEach, keySize = 2, 20, 1200
	consumers := 2
	if *long {
		consumers = 250
	}
	var writes errgroup.Group
	writes.SetLimit(16)
	for n := range namespaces {
		tenant, watchTenant := e.tenant(fmt.Sprint(n))
		opts.Args = append(opts.Args, watchTenant)
		for c := range consumers {
			var names []string
			for k := range keysEach {
				name := fmt.Sprint("key-", n, "-", c, "-", k)
				names = append(names, name)
				writes.Go(func() error {
					return e.cluster.Client.Create(t.Context(), &corev1.Secret{
						ObjectMeta: metav1.ObjectMeta{Namespace: tenant.ns, Name: name, Labels: fields{"konghq.com/credential": "key-auth"}},
						StringData: fields{"key": name + strings.Repeat("x", keySize-len(name))},
					})
				})
			}
			require.NoError(t, e.cluster.Apply(t.Context(), tenant.ns, e.expand(consumer(fmt.Sprint("consumer-", n, "-", c), names...))))
		}
	}
	require.NoError(t, writes.Wait())

	opts.Args = append(opts.Args, "--secret-watch=named", "--cache-sync-timeout=10m")
	e.launchWith(opts)
	// So many watches may take longer to open than WaitReady allows.
	require.NoError(t, wait.PollUntilContextTimeout(t.Context(), 100*time.Millisecond, 10*time.Minute, true,
		func(ctx context.Context) (bool, error) { return e.controller.Ready(ctx) == nil, nil }))
	e.now(e.holds(float64(namespaces * consumers * keysEach)))
	for i := range 3 { // Each change builds a config beside the last.
		pushes := func() float64 {
			count, _ := e.scrape("ingress_controller_configuration_push_count")
			return count
		}
		before := pushes()
		require.NoError(t, e.cluster.Apply(t.Context(), e.ns+"-0", e.expand(ingress{name: fmt.Sprint("change-", i)}.yaml())))
		e.eventually(atLeast("the number of pushes", before+1, pushes))
	}
	for _, name := range []string{"refgate_held_bytes", "go_memstats_stack_inuse_bytes", "go_memstats_heap_alloc_bytes"} {
		value, err := e.scrape(name)
		require.NoError(t, err)
		t.Logf("%s: %.1f MiB", name, value/(1<<20))
	}
	e.requirePeakBelow(limit)
}
