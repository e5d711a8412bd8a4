package routeorder

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/explain"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/traffic"
)

const (
	listenerPort = 80
	// consumer is the name, and also the key, of the consumer in testdata/cluster.yaml.
	consumer = "visitor"
	// emptyGRPCMessage is a frame header with a length of 0.
	emptyGRPCMessage = "\x00\x00\x00\x00\x00"
)

// A translator runs the product's translation for one router flavor.
type translator struct {
	flavor  string
	cluster []object.Object
}

// A translation is what the product made of a set.
type translation struct {
	config   []byte
	findings findings
	// reordered is the value of refgate_reordered_routes.
	reordered int
	served    explain.Input
}

func newTranslator(t *testing.T, flavor string) translator {
	t.Helper()
	text, err := os.ReadFile("testdata/cluster.yaml")
	require.NoError(t, err)
	cluster, err := manifests.Read("cluster.yaml", strings.NewReader(string(text)), "default")
	require.NoError(t, err)
	return translator{flavor: flavor, cluster: cluster}
}

func (tr translator) translate(t *testing.T, s set, keepsKICsOrder bool) translation {
	t.Helper()
	routes, err := manifests.Read("set", strings.NewReader(s.manifests()), "default")
	require.NoError(t, err, s.manifests())
	objects := slices.Concat(tr.cluster, routes)
	profile := kong.Profile{Flavor: kong.Flavor(tr.flavor), Version: "3.9.3", Listeners: []kong.Listener{{Port: listenerPort}}}
	result := translate.Translate(translate.Input{
		Graph:     controller.Settle(t.Context(), controller.Options{IngressClass: "kong"}, objects, manifests.Lookup(objects)),
		Now:       scenario.Now,
		Kong:      profile,
		KeepModel: true,
		Options:   translate.Options{KICRouteOrder: keepsKICsOrder},
	})
	require.Empty(t, result.Panics, s.manifests())
	config, err := result.Config.Encode()
	require.NoError(t, err, s.manifests())
	found := findings{}
	for _, finding := range result.Findings {
		found[finding.Object.String()] = append(found[finding.Object.String()], finding.Message)
	}
	return translation{
		config: config, findings: found, reordered: result.Counts.ReorderedRoutes,
		served: explain.Input{Kong: profile, Model: result.Model, Findings: result.Findings, Now: scenario.Now, Objects: objects},
	}
}

// A harness is a running gateway with its backends. It serves one set after another.
type harness struct {
	translator
	gateway *gateway.Gateway
	// owners has the object that each Kong route of the loaded set was made for.
	owners map[string]string
	// hadOverflow means that a route of the loaded set has a finding for its priority.
	hadOverflow    bool
	routerFailures int
}

// startBackends returns a network with the endpoints of testdata/cluster.yaml.
// Beside Kong they have their own addresses, so all gateways share them.
func startBackends(t *testing.T) *sandbox.Network {
	t.Helper()
	network := &sandbox.Network{}
	for _, obj := range newTranslator(t, "").cluster {
		if slice, ok := obj.(*discoveryv1.EndpointSlice); ok {
			startBackend(t, network, slice)
		}
	}
	return network
}

func startHarness(t *testing.T, flavor string, network *sandbox.Network) *harness {
	t.Helper()
	h := &harness{translator: newTranslator(t, flavor)}
	var err error
	listeners := []gateway.Listener{{Kind: gateway.HTTP, Port: listenerPort}}
	h.gateway, err = gateway.Start(gateway.Options{Flavor: flavor, Network: network, Listeners: listeners})
	require.NoError(t, err)
	t.Cleanup(h.gateway.Stop)
	return h
}

func startBackend(t *testing.T, network *sandbox.Network, slice *discoveryv1.EndpointSlice) {
	t.Helper()
	for _, port := range slice.Ports {
		address := fmt.Sprintf("%s:%d", slice.Endpoints[0].Addresses[0], *port.Port)
		stop, err := traffic.Endpoint{Name: slice.Namespace + "/" + slice.Name, Address: address}.Start(network)
		require.NoError(t, err)
		t.Cleanup(stop)
	}
}

func (h *harness) load(t *testing.T, s set, keepsKICsOrder bool) translation {
	t.Helper()
	translated := h.translate(t, s, keepsKICsOrder)
	var config map[string]any
	require.NoError(t, json.Unmarshal(translated.config, &config))
	h.owners = markRoutes(config)
	marked, err := json.Marshal(config)
	require.NoError(t, err)
	err = h.gateway.Load(t.Context(), marked)
	if err != nil {
		// Kong's router may fail as it takes out a route whose priority overflows, and then takes no further config.
		if !h.hadOverflow || !strings.Contains(h.gateway.Log(), "router/atc.lua") {
			t.Errorf("the config did not load: %v\n%s\n%s", err, h.gateway.Log(), s.manifests())
		}
		h.routerFailures++
		require.NoError(t, h.gateway.Restart())
		require.NoError(t, h.gateway.Load(t.Context(), marked))
	}
	h.hadOverflow = strings.Contains(translated.findings.String(), aboutOverflow)
	return translated
}

// send sends a gRPC call as the HTTP/2 request that it is, so that an HTTP route's answer to it can be read too.
func (h *harness) send(t *testing.T, q request) answer {
	t.Helper()
	call := scenario.Call{
		URL: "http://" + q.host + q.withQuery(q.path), Method: q.method,
		Headers: merge(q.headers, map[string]string{"Host": q.hostHeader(), "apikey": consumer}),
	}
	if q.isGRPC {
		call.HTTP2, call.Body = true, emptyGRPCMessage
		call.Headers["Content-Type"] = "application/grpc"
	}
	got, err := traffic.Send(t.Context(), h.gateway, call)
	require.NoError(t, err, q.String())
	require.NoError(t, got.Failure, q.String())

	if isUnmatchedCall(got) {
		return noRoute
	}
	kongRoute := got.Header.Get(routeHeader)
	return answer{
		kongRoute: kongRoute, status: got.Status, owner: h.owners[kongRoute],
		backend: got.Seen.Backend, path: got.Seen.Path,
		authenticated: got.Seen.Header.Get("X-Consumer-Username") == consumer,
	}
}

// isUnmatchedCall recognises Kong's own answer to a gRPC call that no route takes, which has the HTTP status 200.
func isUnmatchedCall(got traffic.Answer) bool {
	const notFound = "5"
	return got.Header.Get("Grpc-Status") == notFound && got.Header.Get(routeHeader) == ""
}
