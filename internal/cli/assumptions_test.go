package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	teamFile     = "testdata/team.yaml"
	platformFile = "testdata/platform.yaml"
	assumeEdge   = "--assume-gateway=platform/edge"
)

type jsonID struct{ Kind, Namespace, Name string }

func (id jsonID) String() string {
	return id.Kind + " " + strings.TrimPrefix(id.Namespace+"/"+id.Name, "/")
}

type jsonFinding struct {
	Object  jsonID
	Message string
}

func lines(findings []jsonFinding) (all []string) {
	for _, f := range findings {
		all = append(all, f.Object.String()+": "+f.Message)
	}
	return all
}

// verdict is what translate -o findings-json prints, and its exit status.
type verdict struct {
	Findings  []jsonFinding
	Assumed   []jsonID
	NotServed []struct{ Object jsonID }
	status    int
}

func verdictOf(t *testing.T, stdin string, args ...string) (v verdict) {
	t.Helper()
	got := execute(t, stdin, append([]string{"translate", "-o", "findings-json", "-f", "-"}, args...)...)
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &v), got.stderr)
	v.status = got.status
	return v
}

// route returns a route of the namespace books, from the fields of its spec.
func route(kind, name string, spec ...string) string {
	return fmt.Sprintf("---\napiVersion: gateway.networking.k8s.io/v1\nkind: %s\nmetadata: {name: %s, namespace: books}\nspec: {%s}\n",
		kind, name, strings.Join(spec, ", "))
}

func onEdge(fields string) string {
	return "parentRefs: [{namespace: platform, name: edge, " + fields + "}]"
}

const toAPI = "rules: [{backendRefs: [{name: api, port: 80}]}]"

func TestSoundFilesPassOnceTheirSecretsAndGatewayAreAssumed(t *testing.T) {
	for _, flavor := range []string{"traditional", "traditional_compatible", "expressions"} {
		got := verdictOf(t, "", "-f", teamFile, "--assume-secrets", assumeEdge, "--router-flavor", flavor)
		assert.Empty(t, lines(got.Findings), flavor)
		assert.Empty(t, got.NotServed, flavor)
		assert.Zero(t, got.status, flavor)
		assert.Equal(t, "[ConfigMap books/ledger-ca Gateway platform/edge Secret books/auditor-key Secret books/auditor-spare "+
			"Secret books/ledger-client Secret books/legacy-tls Secret books/login Secret books/stamp]", fmt.Sprint(got.Assumed))
	}
	assert.Contains(t, lines(verdictOf(t, "", "-f", teamFile, assumeEdge).Findings),
		"Ingress books/legacy: Secret books/legacy-tls does not exist; its hosts are served with the default certificate")
	assert.Contains(t, execute(t, "", "translate", "-f", teamFile, assumeEdge).stderr,
		"Assumed to exist, and not checked: Gateway platform/edge.")
}

func TestOnlyWhatIsMissingAndCouldExistIsAssumed(t *testing.T) {
	got := verdictOf(t, `
apiVersion: v1
kind: Secret
metadata: {name: auditor-key, namespace: books}
stringData: {key: unlabelled}
---
apiVersion: configuration.konghq.com/v1
kind: KongConsumer
metadata: {name: clerk, namespace: books, annotations: {kubernetes.io/ingress.class: kong}}
username: clerk
credentials: [Not/A/Name]`, "-f", teamFile, "--assume-secrets", assumeEdge)
	require.Len(t, got.Findings, 2)
	assert.Contains(t, got.Findings[0].Message, "Secret books/auditor-key: the label konghq.com/credential is missing")
	assert.Contains(t, got.Findings[1].Message, "Secret books/Not/A/Name does not exist")
}

func TestAssumedGatewayShowsEveryFaultOfARouteAtOnce(t *testing.T) {
	faulty := strings.Replace(route("HTTPRoute", "search", onEdge(""),
		`rules: [{matches: [{path: {type: RegularExpression, value: "/[a"}}], backendRefs: [{name: index, port: 80}]}]`),
		"name: search,", "name: search, annotations: {konghq.com/plugins: quota},", 1)
	without := verdictOf(t, faulty)
	assert.Zero(t, without.status)
	assert.Len(t, without.NotServed, 1)

	got := verdictOf(t, faulty, assumeEdge)
	assert.Equal(t, 1, got.status)
	require.Len(t, got.Findings, 3)
	assert.Contains(t, got.Findings[0].Message, "KongPlugin books/quota does not exist")
	assert.Contains(t, got.Findings[1].Message, "Service books/index does not exist")
	assert.Contains(t, got.Findings[2].Message, "not a valid regular expression")
}

func TestAssumedGatewayHasAListenerForEachRoute(t *testing.T) {
	routes := route("HTTPRoute", "by-port", onEdge("port: 8443"), "hostnames: [port.example.com]", toAPI) +
		route("HTTPRoute", "by-name", onEdge("sectionName: apps"), "hostnames: [name.example.com]", toAPI) +
		route("TCPRoute", "first", onEdge("sectionName: first"), toAPI) +
		route("TCPRoute", "second", onEdge("sectionName: second"), toAPI) +
		route("UDPRoute", "dns", onEdge(""), "rules: [{backendRefs: [{name: api, port: 53}]}]") +
		route("TLSRoute", "through", onEdge(""), "hostnames: [through.example.com]", toAPI) +
		route("ListenerSet", "own", "parentRef: {namespace: platform, name: edge}", "listeners: [{name: own, port: 7000, protocol: TCP}]") +
		route("TCPRoute", "on-set", "parentRefs: [{kind: ListenerSet, name: own}]", toAPI)
	args := []string{"translate", "-f", "-", "-f", teamFile, "--assume-secrets", assumeEdge}
	got := execute(t, routes, args...)
	assert.Zero(t, got.status, got.stderr)
	for _, name := range []string{"by-port", "by-name", "first", "second", "dns", "through", "on-set"} {
		assert.Contains(t, got.stdout, "k8s-name:"+name+"\n")
	}
}

func TestMisspeltGatewayIsAFindingOnceOneIsAssumed(t *testing.T) {
	got := verdictOf(t, route("HTTPRoute", "typo", "parentRefs: [{namespace: platform, name: egde}]"), assumeEdge)
	assert.Equal(t, []string{"HTTPRoute books/typo: Gateway platform/egde is not in the input; the object is neither served nor checked"},
		lines(got.Findings))
}

func TestGatewayOfTheFilesIsCheckedAndOnlyItsClassAssumed(t *testing.T) {
	stray := route("HTTPRoute", "stray", onEdge("sectionName: https"), "hostnames: [books.example.net]", toAPI)
	got := verdictOf(t, stray, "-f", teamFile, "-f", platformFile, "--assume-secrets", assumeEdge)
	assert.Equal(t, []string{"HTTPRoute books/stray: no chosen listener of Gateway platform/edge has a hostname in common with the route"},
		lines(got.Findings))
	assert.Contains(t, got.Assumed, jsonID{Kind: "GatewayClass", Name: "kong"})
}
