// Package manifests_test checks the installs in config against a real API
// server. It runs no pods.
package manifests_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/refgate/refgate/test/sandbox"
)

// kubectl returns the output of a command that must succeed with no warning.
func kubectl(t *testing.T, cluster *sandbox.Cluster, args ...string) []byte {
	t.Helper()
	path, err := sandbox.Tool("kubectl")
	require.NoError(t, err)

	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), path, append(args,
		"--kubeconfig", cluster.Kubeconfig, "--cache-dir", cluster.Dir, "--warnings-as-errors")...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return out
}

// ofKind decodes those of the manifests that have the given kind.
func ofKind[T any](t *testing.T, manifests []byte, kind string) []T {
	t.Helper()
	objects, err := sandbox.Decode(string(manifests))
	require.NoError(t, err)

	var found []T
	for _, obj := range objects {
		if obj.GetKind() == kind {
			var typed T
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &typed))
			found = append(found, typed)
		}
	}
	require.NotEmpty(t, found, "no %s", kind)
	return found
}
