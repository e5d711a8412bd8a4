package diagnostics

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
)

func TestCountsByNamespaceOverTwoFleets(t *testing.T) {
	auth := object.ID{Kind: object.KongPlugin, Namespace: "shop", Name: "auth"}
	global := object.ID{Kind: object.KongClusterPlugin, Name: "limit"}
	inBoth := model.Finding{Object: global, Severity: model.Broken, Message: "invalid"}
	reports := map[string]fleet.Report{
		fleet.DefaultFleet: {Result: &translate.Result{
			Findings: []model.Finding{
				inBoth, {Object: auth, Severity: model.Advice, Message: "a"}, {Object: auth, Severity: model.Advice, Message: "b"},
			},
			ClosedByNamespace: map[string]int{"shop": 2, "blog": 1},
			Retained:          map[object.ID]uint64{global: 1},
		}},
		"shop/edge": {Result: &translate.Result{
			Findings:             []model.Finding{inBoth, {Object: auth, Severity: model.Refused}},
			ClosedByNamespace:    map[string]int{"shop": 3},
			UnguardedByNamespace: map[string]int{"blog": 4},
			SetAside: map[model.EntityGroup]string{
				{Kind: model.PluginEntities, Source: auth}: "", {Kind: model.ConsumerPluginEntities, Source: auth}: "",
			},
		}},
	}
	assert.Equal(t, namespaceCounts{{"", "broken"}: 1, {"shop", "advice"}: 2, {"shop", "refused"}: 1}, countFindings(reports))
	assert.Equal(t, namespaceCounts{
		{"shop", "closed_routes"}: 5, {"blog", "closed_routes"}: 1, {"blog", "unguarded_routes"}: 4,
		{"", "retained_versions"}: 1, {"shop", "isolated_objects"}: 1,
	}, countProblems(reports))
}
