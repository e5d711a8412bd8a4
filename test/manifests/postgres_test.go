package manifests_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/test/sandbox"
)

func TestPostgres(t *testing.T) {
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })

	for _, base := range []string{"default", "namespaced"} {
		t.Run(base, func(t *testing.T) {
			applied := kubectl(t, cluster, "apply", "-k", overlayOf(t, base, "postgres"), "-o", "yaml")
			requireRestrictedPods(t, cluster, applied)
			assert.NotContains(t, string(applied), "kind: Secret\n")

			deployments := ofKind[appsv1.Deployment](t, applied, "Deployment")
			i := slices.IndexFunc(deployments, func(d appsv1.Deployment) bool { return d.Name == "kong" })
			require.NotEqual(t, -1, i)
			pod := deployments[i].Spec.Template.Spec
			require.Len(t, pod.InitContainers, 1)
			kong, migrations := pod.Containers[0], pod.InitContainers[0]

			assert.Contains(t, kong.Env, corev1.EnvVar{Name: "KONG_DATABASE", Value: "postgres"})
			assert.Contains(t, kong.Env, corev1.EnvVar{Name: "KONG_ANONYMOUS_REPORTS", Value: "off"})
			secret := corev1.LocalObjectReference{Name: "kong-postgres"}
			assert.Contains(t, kong.Env, corev1.EnvVar{Name: "KONG_PG_PASSWORD", ValueFrom: &corev1.EnvVarSource{
				SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: secret, Key: "password"},
			}})
			assert.Equal(t, "/status", kong.ReadinessProbe.HTTPGet.Path)
			assert.Equal(t, kong.Image, migrations.Image)
			assert.Equal(t, kong.Env, migrations.Env)
		})
	}
}
