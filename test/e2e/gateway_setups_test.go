package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// The oldest release that is supported has the stream routes and BackendTLSPolicy in
// alpha versions, ReferenceGrant at v1beta1, and supportedFeatures in another form.
func TestOldGatewayCRDsInstalledLate(t *testing.T) {
	crds, err := sandbox.GatewayAPICRDsOf("v1.1.0", "experimental")
	require.NoError(t, err)
	e := newClusterEnv(t)
	useStreamPorts(e, "expressions")
	e.start("--gateway-api-controller-name=example.com/" + e.ns)
	require.NoError(t, e.cluster.InstallCRDs(t.Context(), crds))

	useTLSBackend(e)
	pair := e.ca.Issue(host("app"))
	require.NoError(t, e.cluster.Apply(t.Context(), "default", docs(tlsSecret("pair", pair), gatewayObject("v1beta1", "ReferenceGrant", "pair",
		"from: [{group: gateway.networking.k8s.io, kind: Gateway, namespace: "+e.ns+"}]", `to: [{group: "", kind: Secret}]`))))
	edge := gateway("edge", httpListener, httpsListener("app", "{name: pair, namespace: default}"))
	policy, route := backendTLSPolicy("v1alpha3", "app", "ConfigMap", "ca"), httpRoute{name: "app", backend: "{name: app, port: 80}"}.yaml()
	e.apply(gatewayClass, edge, labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), service("app", e.echo, nil), policy, route)
	e.eventually(e.presents("app", pair), e.answers(request{host: "app"}, 200),
		e.says(gatewayClass, "Accepted=True"), e.says(edge, "Programmed=True"), e.says(policy, "Accepted=True"), e.says(route, "Programmed=True"))

	e.controller.Kill()
	useGatewayClass(e)
	streamRoutesWork(e, "expressions", "v1alpha2")
}

// launchLacking starts the controller with its role less some resources, and returns a function that grants the rest.
func (e *env) launchLacking(resources ...string) (grantAll func()) {
	rules, err := sandbox.RoleRules(sandbox.Path("config", "rbac", "role.yaml"))
	require.NoError(e.t, err)
	var fewer []rbacv1.PolicyRule
	for _, rule := range rules {
		rule.Resources = slices.DeleteFunc(slices.Clone(rule.Resources), func(r string) bool { return slices.Contains(resources, r) })
		if len(rule.Resources) > 0 {
			fewer = append(fewer, rule)
		}
	}
	account, err := e.cluster.ServiceAccount(e.t.Context(), e.ns, "lacking")
	require.NoError(e.t, err)
	require.NoError(e.t, e.cluster.Grant(e.t.Context(), account, "", fewer...))
	e.launchWith(sandbox.ControllerOptions{Account: account, Args: append(strings.Fields(e.expand(
		"--ingress-class=$NS --watch-namespace=$NS --kong-admin-url="+e.kong.AdminURL())), e.flags...)})
	return func() { require.NoError(e.t, e.cluster.Grant(e.t.Context(), account, "", rules...)) }
}

func TestForbiddenGatewayKindsDoNotBlockIngresses(t *testing.T) {
	e := newEnv(t)
	e.apply(ingress{name: "site"}.yaml())
	e.launchLacking("gatewayclasses", "gateways", "httproutes", "grpcroutes", "tlsroutes", "tcproutes", "udproutes", "referencegrants", "backendtlspolicies", "namespaces")
	require.NoError(t, e.controller.WaitReady(t.Context()))
	e.eventually(e.answers(request{host: "site"}, 200))
}

func TestRoutesWaitWhileBackendTLSPoliciesAreForbidden(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	useTLSBackend(e)
	e.apply(gateway("app", httpListener), labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), service("app", e.echo, nil),
		backendTLSPolicy("v1", "app", "ConfigMap", "ca"), ownRoute("app"))
	e.flags = append(e.flags, "--cache-sync-timeout=2s")
	grantAll := e.launchLacking("backendtlspolicies", "namespaces")
	e.eventually(e.logged("BackendTLSPolicies cannot be listed"), loaded(e.kong), e.warned("HTTPRoute/app", "BackendTLSPolicies cannot be listed"))
	require.Error(t, e.controller.Ready(t.Context()))
	e.now(e.answers(request{host: "app"}, 404))
	// It answers 500 until its Service is stored, and is closed until its CA is read. A request in the clear would get 400 from the backend.
	e.onlyAnswers([]request{{host: "app"}}, []int{404, 500, 503, 200}, func() {
		grantAll()
		e.eventually(e.answers(request{host: "app"}, 200))
	})
	require.NoError(t, e.controller.WaitReady(t.Context()))
}
