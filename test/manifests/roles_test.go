package manifests_test

import (
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"
)

// A grant is one verb on one resource.
type grant struct{ group, resource, verb string }

func TestRolesStayWithinTheCharts(t *testing.T) {
	const chart = "../testdata/chart/roles.yaml"
	for kind, path := range map[string]string{
		"ClusterRole": "../../config/rbac/role.yaml",
		"Role":        "../../config/rbac/leader_election_role.yaml",
	} {
		allowed := grants(t, chart, kind)
		for _, g := range grants(t, path, kind) {
			assert.True(t, slices.Contains(allowed, g), "the chart's %s lacks %+v", kind, g)
		}
	}
}

// grants spells out the rules of the file's only role of that kind.
func grants(t *testing.T, path, kind string) []grant {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	roles := ofKind[rbacv1.ClusterRole](t, text, kind)
	require.Len(t, roles, 1)

	var all []grant
	for _, rule := range roles[0].Rules {
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				for _, verb := range rule.Verbs {
					all = append(all, grant{group, resource, verb})
				}
			}
		}
	}
	require.NotEmpty(t, all)
	return all
}
