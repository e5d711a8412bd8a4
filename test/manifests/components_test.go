package manifests_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// checkAllComponents builds each install with every component that suits it. It applies
// nothing, because the cluster lacks the Prometheus Operator's CRDs.
func checkAllComponents(t *testing.T, cluster *sandbox.Cluster) {
	for base, components := range map[string][]string{
		"default":    {"podmonitor", "webhook", "named", "postgres"},
		"namespaced": {"podmonitor", "webhook", "postgres"},
	} {
		t.Run(base, func(t *testing.T) {
			built := kubectl(t, cluster, "kustomize", overlayOf(t, base, components...))
			checkPodMonitor(t, built)
			checkMetricsService(t, built)
			assert.Equal(t, ":8080", controllerEnv(t, built, "CONTROLLER_ADMISSION_WEBHOOK_LISTEN"))
			assert.Contains(t, string(built), "name: KONG_PG_HOST")
			if slices.Contains(components, "named") {
				assert.Equal(t, "named", controllerEnv(t, built, "CONTROLLER_SECRET_WATCH"))
			}

			// Kubernetes aggregates only ClusterRoles, and config/namespaced turns some of those into Roles.
			var clusterRoles []string
			for _, role := range ofKind[rbacv1.ClusterRole](t, built, "ClusterRole") {
				clusterRoles = append(clusterRoles, role.Name)
			}
			assert.Subset(t, clusterRoles, []string{"refgate-edit", "refgate-view"})
		})
	}
}

// overlayOf returns an overlay that adds components to one of the installs. All are named by their folder in config.
func overlayOf(t *testing.T, base string, components ...string) string {
	t.Helper()
	kustomization := "resources: [../config/" + base + "]\ncomponents: [../config/" + strings.Join(components, ", ../config/") + "]\n"
	overlay, err := sandbox.WriteOverlay(t.TempDir(), kustomization, sandbox.NewCA("test").Issue("refgate-webhook.refgate.svc"))
	require.NoError(t, err)
	return overlay
}
