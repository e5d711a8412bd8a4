package e2e

import (
	"net/http"
	"strings"
	"testing"

	"github.com/refgate/refgate/test/sandbox"
)

// lag keeps the changes to a resource from the controller until heal. With failLists, its lists fail as well.
// The controller must hold an object of the kind. With none to resume its watch from, it would list instead, and not lag.
func (e *env) lag(resource string, failLists bool) {
	retried := e.refuse(http.StatusInternalServerError, func(r *http.Request) bool {
		return forResource(resource)(r) && (failLists || sandbox.IsWatch(r))
	})
	e.proxy.CutWatches()
	e.eventually(retried)
}

func TestLateBackendTLSPolicyNeverLeadsToPlainHTTP(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		failLists bool
		reason    string
	}{
		"the watch lags":     {false, "has not delivered"},
		"the list fails too": {true, "BackendTLSPolicies of Service $NS/app cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEnv(t)
			useGatewayClass(e)
			useTLSBackend(e)
			e.useProxy()
			e.apply(gatewayWith("app", httpListener), service("app", e.echo, nil), labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}))
			e.apply(backendTLSPolicy("v1", "bystander", "ConfigMap", "ca"))
			e.start()
			e.lag("backendtlspolicies", tc.failLists)

			// A request in the clear would get 400 from the backend.
			e.onlyAnswers([]request{{host: "app"}}, []int{404, 200}, func() {
				e.apply(backendTLSPolicy("v1", "app", "ConfigMap", "ca"), ownRoute("app"))
				e.eventually(e.warned("HTTPRoute/app", tc.reason, "not applied until"))
				e.heal()
				e.eventually(e.answers(request{host: "app"}, 200))
			})
		})
	}
}

// The first lists are taken one by one, so that of the routes may be newer than that of the policies.
func TestPolicyCreatedBetweenTheFirstListsNeverLeadsToPlainHTTP(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		failLists bool
		// One late policy must not keep the others waiting for this timeout.
		syncTimeout string
		reason      string
	}{
		"the watch lags":     {false, "1h", "has not delivered"},
		"the list fails too": {true, "15s", "BackendTLSPolicies cannot be read"},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEnv(t)
			useGatewayClass(e)
			useTLSBackend(e)
			e.apply(gatewayWith("app", httpListener), service("app", e.echo, nil), labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}))
			e.apply(backendTLSPolicy("v1", "bystander", "ConfigMap", "ca")) // See lag.
			isPolicies := forResource("backendtlspolicies")
			e.refuse(http.StatusInternalServerError, func(r *http.Request) bool {
				return forResource("httproutes")(r) || isPolicies(r) && sandbox.IsWatch(r)
			})
			e.launch("--cache-sync-timeout=" + tc.syncTimeout)
			e.eventually(e.metric("refgate_kind_watches", 1, "kind=BackendTLSPolicy", "state=failing"))

			// A request in the clear would get 400 from the backend.
			e.onlyAnswers([]request{{host: "app"}}, []int{404, 503, 200}, func() {
				e.apply(backendTLSPolicy("v1", "app", "ConfigMap", "ca"), ownRoute("app"))
				e.refuse(http.StatusInternalServerError, func(r *http.Request) bool {
					return isPolicies(r) && (tc.failLists || sandbox.IsWatch(r))
				})
				e.eventually(closed(e, "app"), e.warned("HTTPRoute/app", tc.reason))
				e.heal()
				e.eventually(e.answers(request{host: "app"}, 200))
			})
		})
	}
}

func TestRouteIsClosedAndToldWhyWhenItsGuardIsLate(t *testing.T) {
	e := newEnv(t)
	e.useProxy()
	e.apply(plugin("bystander", "key-auth"), ingress{name: "app"}.yaml())
	e.start()
	e.lag("kongplugins", false)

	e.apply(plugin("guard", "key-auth"), ingress{name: "app", plugins: "guard"}.yaml())
	e.eventually(closed(e, "app"), e.warned("Ingress/app", "KongPlugin $NS/guard exists, but the watch"),
		e.metric("refgate_kind_watches", 1, "kind=KongPlugin", "state=failing"))
	e.heal()
	e.eventually(e.answers(request{host: "app"}, 401))
}

func TestPolicyThatGivesUpAServiceWithoutARouteGoesOnUpdating(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	useTLSBackend(e)
	policy := backendTLSPolicy("v1", "app", "ConfigMap", "ca")
	forBoth := strings.Replace(policy, "kind: Service, name: app}", `kind: Service, name: app}, {group: "", kind: Service, name: idle}`, 1)
	e.apply(gatewayWith("app", httpListener), service("app", e.echo, nil), service("idle", e.echo, nil),
		labelled("ConfigMap", "ca", nil, fields{"ca.crt": e.ca.CertPEM}), forBoth, ownRoute("app"))
	e.start()
	e.eventually(e.answers(request{host: "app"}, 200))

	e.apply(backendTLSPolicy("v1", "idle", "ConfigMap", "ca"), policy)
	e.flush()
	next := sandbox.NewCA("next")
	e.apply(labelled("ConfigMap", "ca", nil, fields{"ca.crt": next.CertPEM}))
	e.eventually(e.configHasCert(&next.KeyPair, true), e.says(policy, "Accepted=True"))
}

func TestRouteThatMovesToALateGatewayWaitsForIt(t *testing.T) {
	e := newEnv(t)
	useGatewayClass(e)
	e.useProxy()
	e.apply(gatewayWith("edge", httpListener), httpRoute{name: "app"}.yaml())
	e.start()
	e.eventually(e.answers(request{host: "app"}, 200))
	e.lag("gateways", false)

	moved := httpRoute{name: "app", parent: "{name: next}"}.yaml()
	e.apply(gatewayWith("next", httpListener), moved)
	e.eventually(e.logged("A reference is missing", "Gateway $NS/next exists"))
	e.heal()
	e.eventually(e.says(gatewayWith("next"), "Programmed=True"), e.says(moved, "Programmed=True"), e.answers(request{host: "app"}, 200))
}
