package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// asDeployed returns the settings for memory that config/controller has, and its limit.
func (e *env) asDeployed() (opts sandbox.ControllerOptions, limit int64) {
	t := e.t
	objects, err := sandbox.ReadManifests(sandbox.Path("config", "controller", "deployment.yaml"))
	require.NoError(t, err)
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
	e := newEnv(t)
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
