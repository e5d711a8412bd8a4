package manifests_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/sandbox"
)

// The steps share a cluster that has a release's install.yaml.
func TestReleasedInstall(t *testing.T) {
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })

	// YAML would take this tag for a number.
	const tag = "1.10"
	file := filepath.Join(t.TempDir(), "install.yaml")
	out, err := installYAML(t, tag, file)
	require.NoError(t, err, out)
	applied := kubectl(t, cluster, "apply", "-f", file, "-o", "yaml")

	t.Run("is the default install with the tag", func(t *testing.T) {
		assert.Equal(t, "ghcr.io/refgate/refgate:"+tag, controllerPod(t, applied).Containers[0].Image)
		released, err := os.ReadFile(file)
		require.NoError(t, err)
		standard := kubectl(t, cluster, "kustomize", sandbox.Path("config", "default"))
		assert.Equal(t, strings.Replace(string(standard), "/refgate:dev\n", "/refgate:"+tag+"\n", 1), string(released))
	})
	t.Run("metrics Service", func(t *testing.T) { checkMetricsService(t, applied) })
	t.Run("user roles", func(t *testing.T) { checkUserRoles(t, cluster) })
	t.Run("takes all components", func(t *testing.T) { checkAllComponents(t, cluster) })
}

func TestInstallYAMLRefusesWhatIsNoImageTag(t *testing.T) {
	for _, tag := range []string{"", "1.0.0+build", "feature/x"} {
		file := filepath.Join(t.TempDir(), "install.yaml")
		out, err := installYAML(t, tag, file)
		require.Error(t, err, tag)
		assert.Contains(t, out, "cannot be an image tag")
		assert.NoFileExists(t, file)
	}
}

func installYAML(t *testing.T, tag, file string) (string, error) {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), sandbox.Path("hack", "install-yaml.sh"), tag, file).CombinedOutput()
	return string(out), err
}
