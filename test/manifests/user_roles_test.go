package manifests_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

const kongGroup = "configuration.konghq.com"

var (
	teamResources = []string{"kongplugins", "kongconsumers", "kongupstreampolicies"}
	readVerbs     = []string{"get", "list", "watch"}
	writeVerbs    = []string{"create", "update", "patch", "delete", "deletecollection"}
)

// checkUserRoles checks what the built-in roles allow in a cluster that has an install.
func checkUserRoles(t *testing.T, cluster *sandbox.Cluster) {
	require.NoError(t, cluster.CreateNamespace(t.Context(), "shop"))
	// In this order, because view is a part of edit, and edit of admin.
	for _, role := range []string{"view", "edit", "admin"} {
		aggregate(t, cluster, role)
	}

	for role, mayWrite := range map[string]bool{"view": false, "edit": true, "admin": true} {
		t.Run(role+" in a namespace", func(t *testing.T) {
			user := bindUser(t, cluster, role, "shop")
			for _, resource := range teamResources {
				for _, verb := range readVerbs {
					requireUserAccess(t, cluster, user, "shop", grant{kongGroup, resource, verb}, true)
					requireUserAccess(t, cluster, user, "default", grant{kongGroup, resource, verb}, false)
				}
				for _, verb := range writeVerbs {
					requireUserAccess(t, cluster, user, "shop", grant{kongGroup, resource, verb}, mayWrite)
					requireUserAccess(t, cluster, user, "shop", grant{kongGroup, resource + "/status", verb}, false)
				}
			}
			requireUserAccess(t, cluster, user, "shop", grant{"", "secrets", "get"}, mayWrite)
		})

		t.Run(role+" in the whole cluster", func(t *testing.T) {
			user := bindUser(t, cluster, role, "")
			// Once this is allowed the binding has taken effect, so the refusals below mean something.
			requireUserAccess(t, cluster, user, "", grant{kongGroup, "kongplugins", "list"}, true)
			for _, resource := range []string{"kongclusterplugins", "kongvaults"} {
				for _, verb := range slices.Concat(readVerbs, writeVerbs) {
					requireUserAccess(t, cluster, user, "", grant{kongGroup, resource, verb}, false)
				}
			}
			for _, resource := range []string{"ingressclassparameterses", "kongingresses", "tcpingresses", "udpingresses"} {
				for _, verb := range slices.Concat(readVerbs, writeVerbs) {
					requireUserAccess(t, cluster, user, "", grant{kongGroup, resource, verb}, slices.Contains(readVerbs, verb))
				}
			}
		})
	}
}

// aggregate does for one ClusterRole what the controller manager would, which the sandbox does not run.
// The selectors are the API server's own.
func aggregate(t *testing.T, cluster *sandbox.Cluster, name string) {
	t.Helper()
	var role rbacv1.ClusterRole
	require.NoError(t, cluster.Client.Get(t.Context(), client.ObjectKey{Name: name}, &role))
	var all rbacv1.ClusterRoleList
	require.NoError(t, cluster.Client.List(t.Context(), &all))

	role.Rules = nil
	for _, labelSelector := range role.AggregationRule.ClusterRoleSelectors {
		selector, err := metav1.LabelSelectorAsSelector(&labelSelector)
		require.NoError(t, err)
		for _, part := range all.Items {
			if selector.Matches(labels.Set(part.Labels)) {
				role.Rules = append(role.Rules, part.Rules...)
			}
		}
	}
	require.NoError(t, cluster.Client.Update(t.Context(), &role))
}

// bindUser returns a new user who has the ClusterRole in a namespace, or everywhere if that is empty.
func bindUser(t *testing.T, cluster *sandbox.Cluster, role, namespace string) string {
	t.Helper()
	user := role + "@" + namespace
	meta := metav1.ObjectMeta{Namespace: namespace, Name: user}
	subjects := []rbacv1.Subject{{Kind: rbacv1.UserKind, Name: user}}
	ref := rbacv1.RoleRef{Kind: "ClusterRole", Name: role}

	var binding client.Object = &rbacv1.RoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: ref}
	if namespace == "" {
		binding = &rbacv1.ClusterRoleBinding{ObjectMeta: meta, Subjects: subjects, RoleRef: ref}
	}
	require.NoError(t, cluster.Client.Create(t.Context(), binding))
	return user
}
