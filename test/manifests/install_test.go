package manifests_test

import (
	"bytes"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	authorizationv1 "k8s.io/api/authorization/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

var clusterScoped = []string{
	"namespaces", "ingressclasses", "gatewayclasses", "kongclusterplugins", "kongvaults", "konglicenses", "customresourcedefinitions",
}

// The steps share a cluster, and each builds on the one before.
func TestInstall(t *testing.T) {
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })
	needed := grants(t, sandbox.Path("config", "rbac", "role.yaml"), "ClusterRole")
	needed = append(needed, grants(t, sandbox.Path("config", "rbac", "listenerset_role.yaml"), "ClusterRole")...)

	t.Run("default", func(t *testing.T) {
		applied := kubectl(t, cluster, "apply", "-k", sandbox.Path("config", "default"), "-o", "yaml")
		requireRestrictedPods(t, cluster, applied)
		for _, g := range needed {
			requireAccess(t, cluster, "", g, true)
		}
		lease := grant{"coordination.k8s.io", "leases", "update"}
		requireAccess(t, cluster, "refgate", lease, true)
		requireAccess(t, cluster, "default", lease, false)
		for _, verb := range []string{"get", "create", "update", "patch", "delete"} {
			requireAccess(t, cluster, "refgate", grant{"", "secrets", verb}, false)
		}
	})

	t.Run("namespaced", func(t *testing.T) {
		applied := kubectl(t, cluster, "apply", "-k", sandbox.Path("config", "namespaced"), "-o", "yaml")
		watched := strings.Split(controllerEnv(t, applied, "CONTROLLER_WATCH_NAMESPACE"), ",")
		require.Contains(t, watched, "refgate")
		for _, g := range needed {
			resource, _, _ := strings.Cut(g.resource, "/")
			requireAccess(t, cluster, "", g, slices.Contains(clusterScoped, resource))
			for _, namespace := range watched {
				requireAccess(t, cluster, namespace, g, true)
			}
		}
		requireAccess(t, cluster, "kube-system", grant{"", "secrets", "list"}, false)
	})

	t.Run("options as documented", func(t *testing.T) {
		pair := sandbox.NewCA("test").Issue("refgate-webhook.refgate.svc")
		// A dry run, since the API server would dial the Service of a stored webhook.
		applied := kubectl(t, cluster, "apply", "-k", documentedOverlay(t, pair), "--dry-run=server", "-o", "yaml")
		requireRestrictedPods(t, cluster, applied)
		assert.Equal(t, ":8080", controllerEnv(t, applied, "CONTROLLER_ADMISSION_WEBHOOK_LISTEN"))
		roles := ofKind[rbacv1.ClusterRole](t, applied, "ClusterRole")
		edit := slices.IndexFunc(roles, func(role rbacv1.ClusterRole) bool { return role.Name == "refgate-edit" })
		assert.Empty(t, roles[edit].Labels)
		assert.Equal(t, "named", controllerEnv(t, applied, "CONTROLLER_SECRET_WATCH"))
		assert.Equal(t, ofKind[corev1.Secret](t, applied, "Secret")[0].Name, controllerPod(t, applied).Volumes[0].Secret.SecretName)
		assert.Equal(t, "registry.example.com/refgate:0.1.0", controllerPod(t, applied).Containers[0].Image)

		hooks := ofKind[admissionv1.ValidatingWebhookConfiguration](t, applied, "ValidatingWebhookConfiguration")[0].Webhooks
		for _, hook := range hooks {
			assert.Equal(t, pair.CertPEM, string(hook.ClientConfig.CABundle), hook.Name)
		}
		assert.Equal(t, 0, secretHooks(t, hooks, labels.Set{"owner": "helm"}))
		assert.Equal(t, 1, secretHooks(t, hooks, labels.Set{"konghq.com/credential": "acl"}))
		assert.Equal(t, 1, secretHooks(t, hooks, labels.Set{"konghq.com/validate": "plugin"}))
		assert.Equal(t, 1, secretHooks(t, hooks, labels.Set{"konghq.com/credential": "acl", "konghq.com/validate": "plugin"}))
	})
}

// requireRestrictedPods offers each Deployment's pod to the API server, as a
// controller manager would, after showing that the namespace refuses a lax one.
func requireRestrictedPods(t *testing.T, cluster *sandbox.Cluster, manifests []byte) {
	t.Helper()
	for _, deployment := range ofKind[appsv1.Deployment](t, manifests, "Deployment") {
		pod := &corev1.Pod{
			ObjectMeta: metav1.ObjectMeta{Namespace: deployment.Namespace, Name: deployment.Name},
			Spec:       deployment.Spec.Template.Spec,
		}
		lax := pod.DeepCopy()
		lax.Spec.SecurityContext = nil
		require.ErrorContains(t, cluster.Client.Create(t.Context(), lax, client.DryRunAll), "restricted")
		require.NoError(t, cluster.Client.Create(t.Context(), pod, client.DryRunAll))
	}
}

// requireAccess waits until the controller's account has, or lacks, a grant.
func requireAccess(t *testing.T, cluster *sandbox.Cluster, namespace string, g grant, want bool) {
	t.Helper()
	requireUserAccess(t, cluster, "system:serviceaccount:refgate:refgate", namespace, g, want)
}

// requireUserAccess waits until a user has, or lacks, a grant.
func requireUserAccess(t *testing.T, cluster *sandbox.Cluster, user, namespace string, g grant, want bool) {
	t.Helper()
	resource, subresource, _ := strings.Cut(g.resource, "/")
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: user,
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Namespace: namespace, Group: g.group, Resource: resource, Subresource: subresource, Verb: g.verb,
			},
		}}
		require.NoError(c, cluster.Client.Create(t.Context(), review))
		assert.Equal(c, want, review.Status.Allowed)
	}, time.Minute, 20*time.Millisecond, "%+v in namespace %q", g, namespace)
}

func controllerPod(t *testing.T, manifests []byte) corev1.PodSpec {
	t.Helper()
	deployments := ofKind[appsv1.Deployment](t, manifests, "Deployment")
	i := slices.IndexFunc(deployments, func(d appsv1.Deployment) bool { return d.Name == "refgate" })
	require.NotEqual(t, -1, i)
	return deployments[i].Spec.Template.Spec
}

func controllerEnv(t *testing.T, manifests []byte, name string) string {
	t.Helper()
	env := controllerPod(t, manifests).Containers[0].Env
	i := slices.IndexFunc(env, func(v corev1.EnvVar) bool { return v.Name == name })
	require.NotEqual(t, -1, i, "%s is not set", name)
	return env[i].Value
}

// documentedOverlay joins the YAML blocks of the install guide's part on kubectl into the overlay
// that a reader would have.
func documentedOverlay(t *testing.T, pair *sandbox.KeyPair) string {
	t.Helper()
	guide, err := os.ReadFile(sandbox.Path("docs", "install.md"))
	require.NoError(t, err)
	guide, _, _ = bytes.Cut(guide, []byte("## With Kong's Helm chart"))
	var kustomization []byte
	for _, block := range regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllSubmatch(guide, -1) {
		kustomization = append(kustomization, block[1]...)
	}
	overlay, err := sandbox.WriteOverlay(t.TempDir(), string(kustomization), pair)
	require.NoError(t, err)
	return overlay
}

// secretHooks counts the hooks that a Secret with these labels is sent to.
func secretHooks(t *testing.T, hooks []admissionv1.ValidatingWebhook, set labels.Set) int {
	t.Helper()
	count := 0
	for _, hook := range hooks {
		selector, err := metav1.LabelSelectorAsSelector(hook.ObjectSelector)
		require.NoError(t, err)
		for _, rule := range hook.Rules {
			if slices.Contains(rule.Resources, "secrets") && selector.Matches(set) {
				count++
			}
		}
	}
	return count
}
