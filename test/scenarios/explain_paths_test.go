package scenarios_test

import (
	"encoding/json"
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/traffic"
)

var awkwardPaths = []string{
	"/", "/a", "/a/", "/a/x", "/a/x/", "/ab", "/a?stop&b=%20", "/b", "/b/", "/bx", "/b/x", "/b../x", "/b.", "/c", "/c/", "/c/x", "/d", "/d/",
	"/e/1", "/e/12/x", "/e/1x/", "/x", "/y/x", "//a//x", "/x/../a/./y/..", "/%61/%2f%c3%a9%20%7e", "/a/%2e%2e/b/x;y=1", "/a/x%25y",
}

// The scenarios' requests state what they want. Here nothing is stated, so that every path can meet every way to treat one.
func TestExplainForetellsWhatABackendGets(t *testing.T) {
	all, err := scenario.LoadAll("testdata/explain")
	require.NoError(t, err)
	s := all[0]
	s.Traffic[0] = []scenario.Request{{Call: scenario.Call{URL: "http://any.example.com/"}}} // This opens the port and starts the backends.
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) {
			options := gatewayOptions(t, all)
			options.Flavor = flavor
			g, err := gateway.Start(options)
			require.NoError(t, err)
			defer g.Stop()
			startBackends(t, options.Network, s)
			x := explainer{input: loader(loadWhole).lastStep(t, g, s, kong.Flavor(flavor))}
			require.Zero(t, x.input.Model.ClosedRoutes, x.input.Findings)

			for _, host := range hostsOf(x.input.Model) {
				for _, path := range awkwardPaths {
					call := scenario.Call{URL: "http://" + host + path}
					answer, err := traffic.Send(t.Context(), g, call)
					require.NoError(t, err)
					require.NoError(t, answer.Failure)
					x.check(t, call, answer, call.URL)
				}
			}
			assert.Equal(t, x.explained, x.certain, "nothing here is beyond knowing")
		})
	}
}

func hostsOf(m *model.Model) (hosts []string) {
	for _, route := range m.Routes {
		hosts = append(hosts, route.Match.(*model.RequestMatch).Hosts...)
	}
	slices.Sort(hosts)
	return slices.Compact(hosts)
}

func TestPluginPrioritiesAreTheGateways(t *testing.T) {
	g, err := gateway.Start(gatewayOptions(t, loadScenarios(t)))
	require.NoError(t, err)
	defer g.Stop()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, g.AdminURL(), http.NoBody)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	var root struct {
		Plugins struct {
			Available map[string]struct{ Priority int } `json:"available_on_server"`
		}
	}
	require.NoError(t, json.NewDecoder(response.Body).Decode(&root))
	require.NotEmpty(t, root.Plugins.Available)
	for name, plugin := range root.Plugins.Available {
		priority, _ := kong.PluginPriority(name)
		assert.Equal(t, plugin.Priority, priority, name)
	}
}
