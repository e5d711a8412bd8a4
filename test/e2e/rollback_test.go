package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

func TestKICUpdatesStatusAgainAfterARollback(t *testing.T) {
	kic := kicBinary(t)
	t.Parallel()
	for _, alpha := range []bool{false, true} {
		t.Run(fmt.Sprint("GatewayAlpha=", alpha), func(t *testing.T) { rollBackAndForward(t, kic, alpha) })
	}
}

type publishedAddresses struct{ tcp, udp string }

func (a publishedAddresses) flags() []string {
	return []string{"--publish-status-address=" + a.tcp, "--publish-status-address-udp=" + a.udp}
}

// rollBackAndForward runs Refgate, KIC and Refgate again. Every object is edited at each swap, so each has to write its status.
func rollBackAndForward(t *testing.T, kic string, alpha bool) {
	gatewayCRDs, err := sandbox.GatewayAPICRDsOf("v1.1.0", "experimental") // It has the alpha versions that KIC watches.
	require.NoError(t, err)
	e := newClusterEnv(t, sandbox.KongCRDs(), gatewayCRDs, sandbox.Path("test", "testdata", "deprecated-crds"),
		sandbox.Path("test", "bench", "testdata", "kongconsumergroups.yaml"))
	useStreamPorts(e, "expressions")
	class := strings.Replace(gatewayClass, "{name: $NS}", `{name: $NS, annotations: {konghq.com/gatewayclass-unmanaged: "true"}}`, 1)
	e.flags = []string{"--gateway-api-controller-name=example.com/" + e.ns, "--publish-service=" + e.ns + "/proxy"}
	e.apply(labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), apiKey("key", "open-sesame"), fmt.Sprintf(`
apiVersion: v1
kind: Service
metadata: {name: proxy}
spec:
  ports: [{name: http, port: 8000}, {name: tcp, port: %d}, {name: tls, port: %d}, {name: udp, port: %d, protocol: UDP}]
`, tcpPort, tlsPort, udpPort))

	// edit returns the checks that the status of each object tells of the edit. KIC leaves out some kinds without its feature gate.
	edit := func(name string, at publishedAddresses, withAlphaKinds bool) []check {
		class := strings.Replace(class, "spec: {", "spec: {description: "+name+", ", 1)
		edge := edgeForAllKinds(fmt.Sprintf("{name: %s, protocol: HTTP, port: 8000, hostname: %s}", name, host(name)))
		routes := routesOfAllKinds("v1alpha2", name)
		secure := name + "-secure"
		tlsPolicy := strings.Replace(backendTLSPolicy("v1alpha3", secure, "ConfigMap", "ca"), "{name: "+secure+"}", "{name: secure}", 1)
		upstreamPolicy := "apiVersion: configuration.konghq.com/v1beta1\nkind: KongUpstreamPolicy\nmetadata: {name: spread}\nspec: {slots: 100}"
		vault := "apiVersion: configuration.konghq.com/v1alpha1\nkind: KongVault\n" +
			"metadata: {name: $NS, annotations: {kubernetes.io/ingress.class: $NS}}\nspec: {backend: env, prefix: from-env, description: " + name + "}"
		alice := consumer("alice", "key") + "custom_id: " + name
		tcp, udp := tcpIngress{name: "tcp", port: otherTCPPort}.yaml(), udpIngress("udp", udpPort+1, name+"-udp")
		toSecure := "{name: " + secure + ", port: 80}"
		e.apply(service(name, e.echo, nil), e.udpService(name+"-udp"), service(secure, e.echo, nil),
			service(name+"-spread", e.echo, fields{"konghq.com/upstream-policy": "spread"}),
			class, edge, docs(routes...), tlsPolicy, upstreamPolicy, vault, alice, tcp, udp,
			httpRoute{name: "secure-1", backend: toSecure}.yaml(), httpRoute{name: "secure-2", backend: toSecure}.yaml(),
			ingress{name: "app", service: name + "-spread"}.yaml())

		checks := []check{
			e.says(class, "Accepted=True"), e.says(edge, "Accepted=True", "Programmed=True"), e.addressed(edge, at.tcp, at.udp),
			e.published("app", at.tcp), e.streamPublished(tcp, at.tcp), e.streamPublished(udp, at.udp),
			e.programmed(alice, metav1.ConditionTrue), e.programmed(vault, metav1.ConditionTrue),
			e.entries(upstreamPolicy, "$NS/"+name+"-spread"),
		}
		if withAlphaKinds {
			checks = append(checks, e.says(tlsPolicy, "Accepted=True"))
		} else {
			routes = routes[:2]
		}
		for _, route := range routes {
			checks = append(checks, e.says(route, "Accepted=True", "Programmed=True"))
		}
		return checks
	}
	var noDuplicates []check
	for _, route := range routesOfAllKinds("v1alpha2", "echo") {
		noDuplicates = append(noDuplicates, e.entries(route, "$NS/edge"))
	}
	retire := func(name string) { e.delete(service(name+"-spread", e.echo, nil)) }

	ours, kics := publishedAddresses{"192.0.2.248", "192.0.2.249"}, publishedAddresses{publishedIP, "192.0.2.251"}
	checks := edit("first", ours, true)
	e.start(ours.flags()...)
	e.eventually(checks...)
	require.NoError(t, e.controller.Stop())

	retire("first")
	checks = edit("second", kics, alpha)
	stopKIC := e.startKIC(kic, append(e.flags, "--publish-status-address-udp="+kics.udp, fmt.Sprint("--feature-gates=GatewayAlpha=", alpha))...)
	e.eventually(checks...)
	e.now(noDuplicates...)
	assert.NotContains(t, strings.ToLower(stopKIC()), "panic")

	retire("second")
	checks = edit("third", ours, true)
	e.start(ours.flags()...)
	e.eventually(checks...)
	e.now(all(noDuplicates...), e.entries(backendTLSPolicy("v1alpha3", "secure", "ConfigMap", "ca"), "$NS/edge"))
}
