package explain

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
)

// The cause is found by the wording of a finding. This fails if a finding closes a route in other words.
func TestEveryClosedRouteHasACause(t *testing.T) {
	all, err := scenario.LoadAll("../translate/testdata/scenarios")
	require.NoError(t, err)
	closed := 0
	for _, s := range all {
		translation := s.Input(t.Context(), s.Flavors[0])
		translation.KeepModel = true
		result := translate.Translate(translation)
		in := Input{Model: result.Model, Findings: result.Findings, Objects: s.Steps[len(s.Steps)-1]}
		for _, route := range result.Model.Routes {
			if match, ok := route.Match.(*model.RequestMatch); ok && route.Closed {
				closed++
				assert.NotEmpty(t, in.whyClosed(routing.Candidate{Route: route, Path: match.Paths[0]}), "%s: route %s", s.Name, route.Name)
			}
		}
	}
	assert.NotZero(t, closed)
}
