package e2e

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// kicBinary returns the path of Kong Ingress Controller, or skips the test.
func kicBinary(t *testing.T) string {
	kic := os.Getenv("KIC")
	if kic == "" {
		t.Skip("it takes a binary of Kong Ingress Controller: set KIC")
	}
	return kic
}

// startKIC runs Kong Ingress Controller on the env's gateway. It returns what stops it and gives its log.
func (e *env) startKIC(binary string, flags ...string) (stop func() string) {
	t := e.t
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, sandbox.WriteKubeconfig(kubeconfig, e.cluster.Config))
	health, err := sandbox.FreeAddr()
	require.NoError(t, err)
	args := []string{
		"--kubeconfig=" + kubeconfig, "--kong-admin-url=" + e.kong.AdminURL(), "--ingress-class=" + e.ns, "--anonymous-reports=false",
		"--metrics-bind-address=0", "--health-probe-bind-address=" + health, "--publish-status-address=" + publishedIP,
		"--publish-service=" + e.ns + "/echo", "--election-namespace=" + e.ns, "--proxy-sync-seconds=1",
	}
	for _, kind := range []string{"license", "custom-entity", "service-facade"} {
		args = append(args, "--enable-controller-kong-"+kind+"=false")
	}
	var log bytes.Buffer
	process, err := sandbox.StartProcess(binary, append(args, flags...), []string{"POD_NAME=kic", "POD_NAMESPACE=" + e.ns}, &log)
	require.NoError(t, err)
	t.Cleanup(func() {
		process.Kill()
		if t.Failed() {
			t.Logf("KIC's log ends:\n%s", log.Bytes()[max(0, log.Len()-5000):])
		}
	})
	return func() string {
		require.NoError(t, process.Stop())
		return log.String()
	}
}
