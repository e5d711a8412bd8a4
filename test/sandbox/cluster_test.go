package sandbox_test

import (
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/refgate/refgate/test/sandbox"
)

func TestClusterEnforcesAndAuditsAccountsAcrossARestart(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	cluster, err := sandbox.StartCluster(ctx, sandbox.ClusterOptions{})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, cluster.Stop()) })
	proxy, err := cluster.StartProxy()
	require.NoError(t, err)
	t.Cleanup(proxy.Close)

	account, err := cluster.ServiceAccount(ctx, "team", "reader")
	require.NoError(t, err)
	require.NoError(t, cluster.Apply(ctx, "team", "---\n# Nothing.\n---\napiVersion: v1\nkind: Secret\nmetadata: {name: one}"))
	secrets := kubernetes.NewForConfigOrDie(proxy.Redirect(account.Config)).CoreV1().Secrets("team")
	byName := metav1.ListOptions{FieldSelector: "metadata.name=one"}

	_, err = secrets.List(ctx, byName)
	require.True(t, apierrors.IsForbidden(err), "got %v", err)

	require.NoError(t, cluster.Grant(ctx, account, "team",
		rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"secrets"}, Verbs: []string{"list"}}))
	require.NoError(t, cluster.RestartAPIServer(ctx))
	list, err := secrets.List(ctx, byName)
	require.NoError(t, err)
	require.Len(t, list.Items, 1)
	require.Positive(t, proxy.BytesRead())

	entries, err := cluster.Audit(account)
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(entries), 2)
	for _, entry := range entries {
		require.Equal(t, []string{"list", "secrets", "team", "one"}, []string{entry.Verb, entry.Resource, entry.Namespace, entry.Name})
	}
}
