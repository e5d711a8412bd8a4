package cluster

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/refgate/refgate/test/sandbox"
)

var contextName = flag.String("context", "", "The kubeconfig's context for the cluster. Without it, the tests are skipped.")

const (
	// The images are those of hack/cluster-images.sh.
	imageRepository, imageTag = "localhost/refgate", "test"
	// systemNamespace has Refgate and Kong, and appNamespace all else.
	systemNamespace, appNamespace = "refgate", "refgate-test"
	// kindStorageNamespace has a Pod that kind comes with.
	kindStorageNamespace = "local-path-storage"
	patience             = 2 * time.Minute
	// rolloutTimeout allows for pulling an image.
	rolloutTimeout = "--timeout=10m"
)

// cluster is the cluster that the caller has named. Each of its commands and clients is given that name.
type cluster struct {
	t    *testing.T
	core typedcorev1.CoreV1Interface
}

// connect skips the test unless a cluster is named, and fails it if that cluster has something to lose.
func connect(t *testing.T) *cluster {
	if *contextName == "" {
		t.Skip("needs a cluster that runs Pods: see make test-cluster")
	}
	config, err := clientcmd.NewDefaultClientConfigLoadingRules().Load()
	require.NoError(t, err)
	require.Contains(t, config.Contexts, *contextName, "the kubeconfig has no such context")
	rest, err := clientcmd.NewNonInteractiveClientConfig(*config, *contextName, nil, nil).ClientConfig()
	require.NoError(t, err)
	rest.QPS = -1
	c := &cluster{t: t, core: typedcorev1.NewForConfigOrDie(rest)}
	c.requireUnused()
	c.requireKubelets()
	return c
}

// requireKubelets makes sure that logs and memory figures can be read. A cluster that was put together by hand may not allow that.
func (c *cluster) requireKubelets() {
	for node := range strings.FieldsSeq(c.kubectl("get", "nodes", "-o", "jsonpath={.items[*].metadata.name}")) {
		_, err := c.tryKubectl("", "get", "--raw", "/api/v1/nodes/"+node+"/proxy/healthz")
		require.NoError(c.t, err, "the API server's client for kubelets needs the ClusterRole system:kubelet-api-admin")
	}
}

// requireUnused makes sure that the cluster runs no application, and has nothing of what the tests install. They delete all that.
func (c *cluster) requireUnused() {
	var found []string
	for _, pod := range c.pods(c.t, metav1.NamespaceAll, "") {
		if !strings.HasSuffix(pod.Namespace, "-system") && pod.Namespace != kindStorageNamespace {
			found = append(found, "pod/"+pod.Name+" in "+pod.Namespace)
		}
	}
	for name := range strings.FieldsSeq(c.kubectl("get", "crds,namespaces,ingressclasses", "-o", "name")) {
		for _, ours := range []string{".konghq.com", ".gateway.networking.k8s.io", "/" + systemNamespace, "/" + appNamespace, "/kong"} {
			if strings.HasSuffix(name, ours) {
				found = append(found, name)
			}
		}
	}
	require.Empty(c.t, found, "%s is in use, and the tests need a cluster of their own", *contextName)
}

// in returns the cluster for a subtest.
func (c *cluster) in(t *testing.T) *cluster { return &cluster{t: t, core: c.core} }

// run returns what a program prints. The error has what it printed to standard error.
func run(program, input string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(input), &stderr
	// Helm would take HELM_KUBEAPISERVER over the context that it is given.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "HELM_KUBE") })
	out, err := cmd.Output()
	if err != nil {
		return string(out), fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return string(out), nil
}

func (c *cluster) tool(name string) string {
	path, err := sandbox.Tool(name)
	require.NoError(c.t, err)
	return path
}

func (c *cluster) tryKubectl(input string, args ...string) (string, error) {
	return run(c.tool("kubectl"), input, append([]string{"--context", *contextName}, args...)...)
}

func (c *cluster) kubectl(args ...string) string {
	c.t.Helper()
	out, err := c.tryKubectl("", args...)
	require.NoError(c.t, err)
	return out
}

// apply applies manifests to the application's namespace.
func (c *cluster) apply(manifests string) {
	c.t.Helper()
	_, err := c.tryKubectl(manifests, "apply", "-n", appNamespace, "-f", "-")
	require.NoError(c.t, err)
}

func (c *cluster) eventually(check func(t *assert.CollectT)) {
	c.t.Helper()
	require.EventuallyWithT(c.t, check, patience, 200*time.Millisecond)
}

func (c *cluster) pods(t require.TestingT, namespace, selector string) []corev1.Pod {
	list, err := c.core.Pods(namespace).List(c.t.Context(), metav1.ListOptions{LabelSelector: selector})
	require.NoError(t, err)
	return list.Items
}

// waitForRollouts waits until every Deployment of a namespace has its new Pods, and the old ones are gone.
func (c *cluster) waitForRollouts(namespace string) {
	c.t.Helper()
	c.kubectl("rollout", "status", "deployments", "-n", namespace, rolloutTimeout)
	c.eventually(func(t *assert.CollectT) {
		for _, pod := range c.pods(t, namespace, "") {
			assert.Nil(t, pod.DeletionTimestamp, "%s is still terminating", pod.Name)
		}
	})
}

// restart replaces the Pods of a Deployment one by one.
func (c *cluster) restart(namespace, deployment string) {
	c.t.Helper()
	c.kubectl("rollout", "restart", "-n", namespace, "deployment/"+deployment)
	c.waitForRollouts(namespace)
}
