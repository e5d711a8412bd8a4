package e2e

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// entries checks which parents or ancestors an object's status lists, in any order. Each is written namespace/name:port.
func (e *env) entries(manifest string, want ...string) check {
	describe := func(ref gatewayv1.ParentReference) string {
		text := fmt.Sprintf("%s/%s", ptr.Deref(ref.Namespace, ""), ref.Name)
		if ref.Port != nil {
			text += fmt.Sprint(":", *ref.Port)
		}
		return text
	}
	listed := func(s gatewayStatus) any {
		var refs []string
		for _, parent := range s.Parents {
			refs = append(refs, describe(parent.ParentRef))
		}
		for _, ancestor := range s.Ancestors {
			refs = append(refs, describe(ancestor.AncestorRef))
		}
		slices.Sort(refs)
		return refs
	}
	var expanded []string
	for _, ref := range want {
		expanded = append(expanded, e.expand(ref))
	}
	slices.Sort(expanded)
	return e.statusHas(manifest, "the list of entries", listed, expanded)
}

// patchStatus merges JSON into the status of the object in manifest.
func (e *env) patchStatus(manifest, status string) {
	e.t.Helper()
	objects, err := sandbox.Decode(e.expand(manifest))
	require.NoError(e.t, err)
	objects[0].SetNamespace(e.ns)
	patch := client.RawPatch(types.MergePatchType, []byte(e.expand(`{"status": `+status+`}`)))
	require.NoError(e.t, e.cluster.Client.Status().Patch(e.t.Context(), objects[0], patch))
}

// routeOfKind returns a route of any kind, for one listener of the Gateway "edge".
func routeOfKind(version, kind, name, listener, backend string, spec ...string) string {
	return gatewayObject(version, kind, name,
		append(spec, "parentRefs: [{name: edge, sectionName: "+listener+"}]", "rules: [{backendRefs: ["+backend+"]}]")...)
}

// edgeForAllKinds has a listener for each kind of route, on the ports of useStreamPorts.
func edgeForAllKinds(more ...string) string {
	return gatewayWith("edge", append(more, httpListener,
		fmt.Sprintf("{name: tcp, protocol: TCP, port: %d}", tcpPort),
		fmt.Sprintf("{name: udp, protocol: UDP, port: %d}", udpPort),
		fmt.Sprintf("{name: tls, protocol: TLS, port: %d, tls: {mode: Passthrough}}", tlsPort))...)
}

// routesOfAllKinds returns an HTTPRoute, a GRPCRoute, and then the stream routes in the given version.
func routesOfAllKinds(streamVersion, service string) []string {
	backend := "{name: " + service + ", port: 80}"
	return []string{
		routeOfKind("v1", "HTTPRoute", "web", "http", backend, "hostnames: ["+host("web")+"]"),
		routeOfKind("v1", "GRPCRoute", "calls", "http", backend, "hostnames: ["+host("calls")+"]"),
		routeOfKind(streamVersion, "TCPRoute", "tcp", "tcp", backend),
		routeOfKind(streamVersion, "UDPRoute", "udp", "udp", "{name: "+service+"-udp, port: 53}"),
		routeOfKind(streamVersion, "TLSRoute", "tls", "tls", backend, "hostnames: ["+host("tls")+"]"),
	}
}

// KIC panics on a route whose status has a parent without a namespace, so a rollback needs one in each entry.
func TestStatusHasOneEntryWithANamespaceForEachParent(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	useStreamPorts(e, "expressions")
	e.useProxy()
	fresh := routesOfAllKinds("v1", "echo")
	e.apply(edgeForAllKinds(), e.udpService("echo-udp"), docs(fresh...))
	var checks []check
	for _, route := range fresh {
		checks = append(checks, e.entries(route, "$NS/edge"), e.says(route, "Programmed=True"))
	}

	const stale = `"conditions": [{"type": "Accepted", "status": "True", "reason": "Accepted", "message": "",
		"observedGeneration": 1, "lastTransitionTime": "2020-01-01T00:00:00Z"}]`
	entry := func(field, ref, controller string) string {
		return fmt.Sprintf(`{%q: %s, "controllerName": "example.com/%s", %s}`, field, ref, controller, stale)
	}
	const bare, qualified = `{"name": "edge"}`, `{"name": "edge", "namespace": "$NS"}`
	byEarlierRelease, byKIC := entry("parentRef", bare, "$NS"), entry("parentRef", qualified, "$NS")
	for _, c := range []struct {
		route httpRoute
		found []string
		want  []string
	}{
		{httpRoute{name: "earlier-release"}, []string{byEarlierRelease}, []string{"$NS/edge"}},
		{httpRoute{name: "kic"}, []string{byKIC}, []string{"$NS/edge"}},
		{httpRoute{name: "both"}, []string{byEarlierRelease, byKIC}, []string{"$NS/edge"}},
		{httpRoute{name: "kic-omits-the-port", parent: "{name: edge, port: 8000}"}, []string{byKIC}, []string{"$NS/edge:8000"}},
		{httpRoute{name: "named-twice", parent: "{name: edge}, {name: edge, namespace: $NS}"}, nil, []string{"$NS/edge"}},
		{httpRoute{name: "shared"}, []string{entry("parentRef", bare, "other")}, []string{"/edge", "$NS/edge"}},
	} {
		route := c.route.yaml()
		e.apply(route)
		e.patchStatus(route, `{"parents": [`+strings.Join(c.found, ", ")+`]}`)
		checks = append(checks, e.entries(route, c.want...), e.says(route, "Programmed=True"))
	}

	// KIC lists a Gateway in a policy's status once for each of its routes.
	policy, ancestor := backendTLSPolicy("v1", "secure", "ConfigMap", "ca"), entry("ancestorRef", qualified, "$NS")
	e.apply(labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), service("secure", e.echo, nil), policy,
		httpRoute{name: "secure", backend: "{name: secure, port: 80}"}.yaml())
	e.patchStatus(policy, `{"ancestors": [`+ancestor+", "+ancestor+`]}`)
	checks = append(checks, e.entries(policy, "$NS/edge"), e.says(policy, "ResolvedRefs=True"))

	e.start()
	e.eventually(checks...)
	e.eventually(e.published(e.flush(), publishedIP))

	var mu sync.Mutex
	var writes []string
	e.restart(func() {
		e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
			if r.Method != http.MethodGet && strings.Contains(r.URL.Path, gatewayv1.GroupName) {
				mu.Lock()
				defer mu.Unlock()
				writes = append(writes, r.URL.Path)
			}
			return false
		})
	})
	e.eventually(e.published(e.flush(), publishedIP))
	mu.Lock()
	defer mu.Unlock()
	require.Empty(t, writes, "writes after a restart")
}
