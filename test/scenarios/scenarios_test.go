// Package scenarios_test loads translation's scenarios into a gateway, and sends the requests that they state.
package scenarios_test

import (
	"fmt"
	"net"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/traffic"
)

func loadScenarios(t *testing.T) []*scenario.Scenario {
	t.Helper()
	all, err := scenario.LoadAll("../../internal/translate/testdata/scenarios")
	require.NoError(t, err)
	return all
}

func requestsOf(s *scenario.Scenario) []scenario.Request { return slices.Concat(s.Traffic...) }

// A golden file shows that a config has not changed. This shows that it loads, bad input and all,
// and that traffic then goes where the scenario says. Every scenario runs under every flavor.
func TestScenarios(t *testing.T) {
	for _, flavor := range gateway.Flavors {
		t.Run(flavor, func(t *testing.T) { playAll(t, gateway.Options{Flavor: flavor}, loadWhole) })
	}
}

// A loader gives a gateway a config, and returns once traffic follows that.
type loader func(*testing.T, *gateway.Gateway, declarative.Config)

// lastStep gives the gateway the config of a scenario's last step, and returns what to explain its answers from.
func (load loader) lastStep(t *testing.T, g *gateway.Gateway, s *scenario.Scenario, flavor kong.Flavor) explain.Input {
	t.Helper()
	in := s.Input(t.Context(), flavor)
	in.KeepModel = true
	result := translate.Translate(in)
	load(t, g, result.Config)
	return explain.Input{Kong: in.Kong, Model: result.Model, Findings: result.Findings, Objects: s.Steps[len(s.Steps)-1]}
}

func loadWhole(t *testing.T, g *gateway.Gateway, config declarative.Config) {
	t.Helper()
	document, err := config.Encode()
	require.NoError(t, err)
	require.NoError(t, g.Load(t.Context(), document))
}

// playAll plays one scenario after another on one gateway.
func playAll(t *testing.T, options gateway.Options, load loader) {
	t.Helper()
	all := loadScenarios(t)
	needed := gatewayOptions(t, all)
	options.Network, options.Hosts, options.Listeners = needed.Network, needed.Hosts, append(needed.Listeners, options.Listeners...)
	g, err := gateway.Start(options)
	require.NoError(t, err)
	defer g.Stop()
	var x explainer
	for _, s := range all {
		t.Run(s.Name, func(t *testing.T) {
			startBackends(t, options.Network, s)
			play(t, g, &x, s, kong.Flavor(options.Flavor), load)
			if t.Failed() && g.IsKong() {
				t.Log(g.Log())
			}
		})
	}
	x.checkCertainty(t)
}

// gatewayOptions gives one gateway the listeners and DNS names that any scenario needs.
func gatewayOptions(t *testing.T, all []*scenario.Scenario) gateway.Options {
	t.Helper()
	options := gateway.Options{Network: &sandbox.Network{}, Hosts: map[string]string{}}
	for _, s := range all {
		for _, request := range requestsOf(s) {
			listener, err := traffic.ListenerFor(request.Call)
			require.NoError(t, err, s.Name)
			for _, other := range options.Listeners {
				sameSocket := other.Port == listener.Port && (other.Kind == gateway.UDP) == (listener.Kind == gateway.UDP)
				require.False(t, sameSocket && other != listener, "%s: another request uses the port of %s for %s", s.Name, request.URL, other.Kind)
			}
			if !slices.Contains(options.Listeners, listener) {
				options.Listeners = append(options.Listeners, listener)
			}
		}
		for _, backend := range s.Backends {
			if backend.DNS == "" {
				continue
			}
			ip, _, err := net.SplitHostPort(backend.Address)
			require.NoError(t, err, s.Name)
			require.Contains(t, []string{"", ip}, options.Hosts[backend.DNS], "%s: %s has another address elsewhere", s.Name, backend.DNS)
			options.Hosts[backend.DNS] = ip
		}
	}
	return options
}

// play loads the config of each step in turn, and sends the step's requests.
func play(t *testing.T, g *gateway.Gateway, x *explainer, s *scenario.Scenario, flavor kong.Flavor, load loader) {
	t.Helper()
	for step, requests := range s.Traffic {
		x.input = load.lastStep(t, g, s.UpTo(step), flavor)
		for i, request := range requests {
			if request.Flavors == nil || slices.Contains(request.Flavors, flavor) {
				check(t, g, x, request, fmt.Sprintf("step %d, request %d: %s", step+1, i+1, request.URL))
			}
		}
	}
}
