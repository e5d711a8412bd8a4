package cluster

import (
	"crypto/rand"
	"fmt"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

const (
	mebibyte = 1 << 20
	// The garbage is more than twice the container's limit.
	garbageSecrets, garbageSize = 300, 1_000_000
	// memoryNoise allows for where in its cycle the garbage collector is.
	memoryNoise = 8 * mebibyte
)

// memory is what the kernel charges to a container, in bytes. The peak and the working set include cached pages
// of the binary, which count only for the first container that reads them, so it is the RSS that can be compared.
type memory struct{ rss, workingSet, peak float64 }

func (m memory) String() string {
	return fmt.Sprintf("RSS %.1f MiB, working set %.1f MiB, peak %.1f MiB", m.rss/mebibyte, m.workingSet/mebibyte, m.peak/mebibyte)
}

// requireGarbageIsFree compares Refgate's memory before the garbage, after seeing it created, and after a start beside it.
func (a *app) requireGarbageIsFree() {
	clean := a.refgateMemory()
	a.t.Log("With no garbage:", clean)

	data := make([]byte, garbageSize)
	_, _ = rand.Read(data)
	for i := range garbageSecrets {
		_, err := a.core.Secrets(appNamespace).Create(a.t.Context(), &corev1.Secret{
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("garbage-", i), Labels: map[string]string{"garbage": "true"}},
			Data:       map[string][]byte{"data": data},
		}, metav1.CreateOptions{})
		require.NoError(a.t, err)
	}
	a.rotateKey() // Its event comes after those of the garbage.
	running := a.refgateMemory()
	a.t.Log("After it was created:", running)
	assert.Less(a.t, running.rss, clean.rss+memoryNoise)

	a.restart(systemNamespace, "refgate")
	a.rotateKey()
	restarted := a.refgateMemory()
	a.t.Log("After a start beside it:", restarted)
	assert.Less(a.t, restarted.rss, clean.rss+memoryNoise)

	err := a.core.Secrets(appNamespace).DeleteCollection(a.t.Context(), metav1.DeleteOptions{}, metav1.ListOptions{LabelSelector: "garbage"})
	require.NoError(a.t, err)
}

// refgateMemory returns the greatest figures among Refgate's containers, as the kubelet measures them from now on.
func (c *cluster) refgateMemory() (most memory) {
	asked := time.Now()
	for _, pod := range c.pods(c.t, systemNamespace, refgatePods) {
		c.eventually(func(t *assert.CollectT) {
			text, err := c.core.RESTClient().Get().Resource("nodes").Name(pod.Spec.NodeName).
				SubResource("proxy").Suffix("metrics/cadvisor").DoRaw(c.t.Context())
			require.NoError(t, err)
			metrics, err := sandbox.ParseMetrics(string(text))
			require.NoError(t, err)
			labels := []string{"namespace=" + systemNamespace, "pod=" + pod.Name, "container=refgate"}
			require.True(t, metrics.SampledAt("container_memory_rss", labels...).After(asked), "the figures of %s are old", pod.Name)
			read := func(name string) float64 {
				value, found := metrics.Sum(name, labels...)
				require.True(t, found, "the kubelet has no %s for %s", name, pod.Name)
				return value
			}
			most.rss = max(most.rss, read("container_memory_rss"))
			most.workingSet = max(most.workingSet, read("container_memory_working_set_bytes"))
			most.peak = max(most.peak, read("container_memory_max_usage_bytes"))
		})
	}
	require.Positive(c.t, most.rss)
	return most
}
