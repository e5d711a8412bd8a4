package recording_test

import (
	"flag"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin/plugins"
	"github.com/refgate/refgate/test/traffic"
)

var record = flag.Bool("record", false, "write down what Kong answers")

const remedy = "run make record-kong KONG=path/to/kong"

var listeners = []gateway.Listener{
	{Kind: gateway.HTTP, Port: 80}, {Kind: gateway.HTTP, Port: 8000}, {Kind: gateway.HTTPS, Port: 443},
	{Kind: gateway.TCP, Port: 9000}, {Kind: gateway.TCP, Port: 9001}, {Kind: gateway.UDP, Port: 9000}, {Kind: gateway.UDP, Port: 9053},
	{Kind: gateway.TLS, Port: 9443}, {Kind: gateway.TLS, Port: 9444},
}

func TestTheGatewayAnswersAsKongDid(t *testing.T) {
	compareWithRecordings(t, false)
}

func TestTheGatewayWithADatabaseAnswersAsKongDid(t *testing.T) {
	compareWithRecordings(t, true)
}

func compareWithRecordings(t *testing.T, database bool) {
	t.Helper()
	require.False(t, *record && sandbox.KongCommand() == "", "only Kong itself is recorded: %s", remedy)
	topics := slices.DeleteFunc(loadTopics(t), func(tp *topic) bool { return tp.Database != database })
	transcripts := make([]transcript, len(topics))
	var version string
	for _, flavor := range gateway.Flavors {
		options := gateway.Options{Flavor: flavor, Listeners: listeners, Network: &sandbox.Network{}, Hosts: hostsOf(t, topics)}
		options.Database = database
		g, err := gateway.Start(options)
		require.NoError(t, err)
		t.Cleanup(g.Stop)
		version = readRoot(t, g).Version
		for i, tp := range topics {
			stop := startBackends(t, options.Network, tp)
			ask(t, g, flavor, tp, &transcripts[i])
			stop()
		}
		g.Stop()
	}
	for i, tp := range topics {
		t.Run(tp.name, func(t *testing.T) {
			heading := fmt.Sprintf("# What Kong %s answered to %s.yaml (digest %s). Do not edit: %s.\n", version, tp.name, tp.digest, remedy)
			got := heading + transcripts[i].String()
			if *record {
				require.NoError(t, os.WriteFile(tp.recordingPath(), []byte(got), 0o600))
			}
			want, err := os.ReadFile(tp.recordingPath())
			require.NoError(t, err, remedy)
			require.True(t, strings.HasPrefix(string(want), heading), "recorded from other inputs, or not from Kong %s: %s", version, remedy)
			assert.Equal(t, string(want), got, "where the stand-in differs from the recording, it is wrong")
		})
	}
}

func hostsOf(t *testing.T, topics []*topic) map[string]string {
	t.Helper()
	hosts := map[string]string{}
	for _, tp := range topics {
		for _, backend := range tp.Backends {
			ip, _, err := net.SplitHostPort(backend.Address)
			require.NoError(t, err)
			if backend.DNS != "" {
				hosts[backend.DNS] = ip
			}
		}
	}
	return hosts
}

func startBackends(t *testing.T, network *sandbox.Network, tp *topic) (stop func()) {
	t.Helper()
	var stops []func()
	for name, backend := range tp.Backends {
		for _, udp := range []bool{false, true} {
			stop, err := traffic.Endpoint{Name: name, Address: backend.Address, UDP: udp, Backend: backend}.Start(network)
			require.NoError(t, err)
			stops = append(stops, stop)
		}
	}
	return func() {
		for _, stop := range stops {
			stop()
		}
	}
}

// ask puts the cases of a topic to a gateway.
func ask(t *testing.T, g *gateway.Gateway, flavor string, tp *topic, into *transcript) {
	t.Helper()
	for caseIndex, c := range tp.Cases {
		if c.Flavors != nil && !slices.Contains(c.Flavors, flavor) {
			continue
		}
		next := question{caseIndex: caseIndex, caseName: c.Name}
		note := func(asked, answered string) {
			next.text = asked
			into.add(next, flavor, answered)
			next.index++
		}
		if c.Config != nil {
			verdict := postConfig(t, g, c, tp.keys)
			require.True(t, c.Requests == nil || strings.HasPrefix(verdict, "201"), "%s: %s: %s", tp.name, c.Name, verdict)
			note("POST /config", verdict)
		}
		for _, r := range c.Requests {
			answer, err := traffic.Send(t.Context(), g, r.Call)
			require.NoError(t, err)
			note(describeCall(r.Call), describeAnswer(answer, c.Forwarded))
		}
		for _, s := range c.Steps {
			note(s.describe(t, tp.keys), s.take(t, g, tp.keys))
		}
		for _, byType := range c.Validate {
			for entities, entity := range byType {
				path := "/schemas/" + entities + "/validate"
				note("POST "+path+" "+string(entity), validate(t, g, path, entity, tp.keys))
			}
		}
		for _, path := range c.Schemas {
			note("GET /schemas/"+path, describeSchema(t, g, path))
		}
		if c.Priorities {
			note("GET /", describePriorities(readRoot(t, g)))
		}
	}
}

func TestEveryRecordingHasItsInputs(t *testing.T) {
	var want []string
	for _, tp := range loadTopics(t) {
		want = append(want, tp.recordingPath())
	}
	got, err := filepath.Glob("testdata/*.txt")
	require.NoError(t, err)
	assert.ElementsMatch(t, want, got)
}

func TestEveryEnforcedPluginIsRecordedWithTraffic(t *testing.T) {
	var configs strings.Builder
	for _, tp := range loadTopics(t) {
		for _, c := range tp.Cases {
			if c.Requests != nil {
				configs.Write(c.document(t))
			}
		}
	}
	for _, name := range plugins.Enforced() {
		assert.True(t, strings.Contains(configs.String(), `"name":"`+name+`"`), "no case sends a request through %s", name)
	}
}
