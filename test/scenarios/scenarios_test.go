// Package scenarios_test checks translation's golden scenarios against the stand-in gateway's validation.
package scenarios_test

import (
	"bytes"
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/standin"
)

// A golden file shows that a config has not changed. This shows that, bad input and all, it would load.
func TestEveryScenarioGivesAConfigThatLoads(t *testing.T) {
	all, err := scenario.LoadAll("../../internal/translate/testdata/scenarios")
	require.NoError(t, err)
	for _, s := range all {
		for _, flavor := range s.Flavors {
			t.Run(s.Name+"/"+string(flavor), func(t *testing.T) {
				gateway, err := standin.Start(standin.Options{Flavor: string(flavor)})
				require.NoError(t, err)
				defer gateway.Close()
				body, err := translate.Translate(s.Input(t.Context(), flavor)).Config.Encode()
				require.NoError(t, err)

				resp, err := http.Post(gateway.AdminURL()+"/config?flatten_errors=1", "text/yaml", bytes.NewReader(body))
				require.NoError(t, err)
				defer func() { _ = resp.Body.Close() }()
				answer, err := io.ReadAll(resp.Body)
				require.NoError(t, err)
				require.Equal(t, http.StatusCreated, resp.StatusCode, string(answer))
			})
		}
	}
}
