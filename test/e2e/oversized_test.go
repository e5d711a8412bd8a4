package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// cappedEnv has a controller with the memory that config/controller gives it, and a second tenant with a route for every host.
type cappedEnv struct {
	*env
	neighbour *env
	limit     int64
}

func newCappedEnv(t *testing.T, opts gateway.Options) *cappedEnv {
	e := &cappedEnv{env: newEnv(t)}
	e.kong.Stop()
	e.kong = e.newKong(opts)
	useGatewayClass(e.env)
	neighbour, watchNeighbour := e.env.neighbour()
	neighbour.apply(ingress{name: "everything", host: "*", class: e.ns}.yaml())
	e.apply(gatewayWith("edge", httpListener), plugin("guard", "key-auth"), ingress{name: "small"}.yaml())

	deployed, limit := e.asDeployed()
	deployed.Args = append(deployed.Args, watchNeighbour, "--watch-namespace="+e.ns, "--publish-status-address="+publishedIP)
	deployed.Args = append(deployed.Args, e.flags...)
	e.neighbour, e.limit = neighbour, limit
	e.launchWith(deployed)
	e.capAndWait()
	return e
}

// capAndWait puts the controller under a cap. The kernel also counts what Go and the threads' stacks have mapped and
// never touched, so the cap is that much above the limit. The limit itself is checked against the peak.
func (e *cappedEnv) capAndWait() {
	const untouched = 192 << 20
	if !sandbox.RaceEnabled() {
		require.NoError(e.t, e.controller.CapMemory(uint64(e.limit+untouched)))
	}
	require.NoError(e.t, e.controller.WaitReady(e.t.Context()))
}

// survives requires that the checks come to hold, that the other tenant's changes go on arriving, and all that again after a restart.
func (e *cappedEnv) survives(running, restarted check) {
	e.t.Helper()
	for i, holds := range []check{running, restarted} {
		if i > 0 {
			require.NoError(e.t, e.controller.Restart())
			e.capAndWait()
		}
		e.eventually(holds)
		change := fmt.Sprint("change-", i)
		e.neighbour.apply(plugin(change, "key-auth"), ingress{name: change, plugins: change, class: e.ns}.yaml())
		e.eventually(e.answers(request{host: change}, 401), holds, e.answers(request{host: "small"}, 200))
		e.requirePeakBelow(e.limit)
	}
}

// givesWay checks that an object is told that it is over budget, and that the metric names its namespace.
func (e *env) givesWay(object string, patterns ...string) check {
	objects := func() float64 {
		n, _ := e.scrape("refgate_namespace_problems", "namespace="+e.ns, "problem=over_budget_objects")
		return n
	}
	return all(e.warned(object, append(patterns, "over budget")...), atLeast("the number of objects over budget", 1, objects))
}

func joined(count int, format string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(items, ",")
}

// ingressOnHosts returns the Ingress "wide", for host("wide-0") and so on.
func ingressOnHosts(hosts int, annotations fields) string {
	rules := joined(hosts, "{host: "+host("wide-%d")+", http: {paths: [{path: /, pathType: Prefix, "+
		"backend: {service: {name: echo, port: {number: 80}}}}]}}")
	return fmt.Sprintf("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {name: wide, annotations: %s}, "+
		"spec: {ingressClassName: $NS, rules: [%s]}}", inline(nonNil(annotations)), rules)
}

func paddedGuard(size int) string {
	return plugin("padded", "key-auth", "config: {key_names: [apikey, "+strings.Repeat("z", size)+"]}")
}

func TestOversizedPluginConfigLeavesItsPreviousVersion(t *testing.T) {
	e := newCappedEnv(t, gateway.Options{})
	wide := request{host: "wide-7"}
	e.apply(paddedGuard(1), ingressOnHosts(200, fields{"konghq.com/plugins": "padded"}))
	e.eventually(e.answers(wide, 401))
	e.onlyAnswers([]request{wide}, []int{401, 503}, func() {
		e.apply(paddedGuard(900_000))
		e.survives(all(e.givesWay("KongPlugin/padded", "last good version"), e.answers(wide, 401)),
			all(e.givesWay("Ingress/wide", "closed"), e.answers(wide, 503)))
		e.apply(paddedGuard(2))
		e.eventually(e.answers(wide, 401))
	})
}

func TestOversizedTagsLeaveThePreviousIngress(t *testing.T) {
	e := newCappedEnv(t, gateway.Options{})
	old, added := request{host: "wide-0"}, request{host: "wide-999"}
	e.apply(ingressOnHosts(1, fields{"konghq.com/plugins": "guard"}))
	e.eventually(e.answers(old, 401))
	e.apply(ingressOnHosts(1000, fields{"konghq.com/plugins": "guard", "konghq.com/tags": joined(10_000, "tag-%05d")}))
	e.survives(all(e.givesWay("Ingress/wide", "previous version stays"), e.answers(old, 401), e.answers(added, 503)),
		all(e.givesWay("Ingress/wide", "closed"), e.answers(old, 503), e.answers(added, 503)))
}

func TestOversizedAliasesThatComeWithAGuardCloseTheIngress(t *testing.T) {
	e := newCappedEnv(t, gateway.Options{LargeConfigs: true})
	e.apply(ingressOnHosts(1, nil))
	e.eventually(e.configHas("wide-0", true))
	e.apply(ingressOnHosts(1000, fields{"konghq.com/plugins": "guard", "konghq.com/host-aliases": joined(1000, host("alias-%d"))}))
	isClosed := all(e.givesWay("Ingress/wide", "MiB that the controller has", "closed"),
		e.answers(request{host: "wide-0"}, 503), e.answers(request{host: "alias-999"}, 503))
	e.survives(isClosed, isClosed)
}

func TestOversizedHTTPRoutesGiveWayNewestFirst(t *testing.T) {
	if !*long {
		t.Skip("a gateway takes long to load 14,000 routes; run it with -long")
	}
	for name, opts := range map[string]gateway.Options{
		"Kong's defaults": {Flavor: "expressions"},
		"a raised limit":  {Flavor: "expressions", LargeConfigs: true},
	} {
		t.Run(name, func(t *testing.T) {
			e := newCappedEnv(t, opts)
			var routes []string
			for i := range 10 {
				rule := func(prefix string) string {
					return "{matches: [" + joined(64, "{path: {value: /"+prefix+"%d}}") + "], backendRefs: [{name: echo, port: 80}]}"
				}
				name := fmt.Sprint("api-", i)
				routes = append(routes, gatewayObject("v1", "HTTPRoute", name, "parentRefs: [{name: edge}]",
					"hostnames: ["+joined(16, host(name+"-%d"))+"]", "rules: ["+rule("a")+", "+rule("b")+"]"))
			}
			e.apply(routes...)
			fits := all(e.givesWay("HTTPRoute/api-9"), e.answers(request{host: "api-9-15", path: "/b63"}, 503),
				e.configHas("api-4.api-4-15", true), e.notWarned("HTTPRoute/api-4"))
			e.survives(fits, fits)
		})
	}
}

func TestOversizedPairsOfConsumersAndRoutes(t *testing.T) {
	e := newCappedEnv(t, gateway.Options{})
	objects := []string{plugin("limit", "rate-limiting", "config: {minute: 5, policy: local}")}
	for i := range 200 {
		objects = append(objects, strings.Replace(consumer(fmt.Sprint("user-", i)), "annotations: {", "annotations: {konghq.com/plugins: limit, ", 1))
	}
	e.apply(objects...)
	e.eventually(e.configHas("user-199", true))
	e.apply(ingressOnHosts(200, fields{"konghq.com/plugins": "limit"}))
	isClosed := all(e.givesWay("Ingress/wide"), e.answers(request{host: "wide-7"}, 503), e.configHas("user-199", true))
	e.survives(isClosed, isClosed)
}

// Kong's settings allow this config, and only the load shows that it is too large.
func TestConfigThatKongFindsTooLargeEndsAsAnyOversizedOne(t *testing.T) {
	e := newEnv(t)
	e.kong.Stop()
	e.kong = e.newKong(gateway.Options{LMDBSize: "4m"})
	if sandbox.KongCommand() == "" {
		e.kong.InterceptAdmin(sandbox.Fail(http.StatusRequestEntityTooLarge).When(func(r *http.Request) bool { return r.ContentLength > 2<<20 }))
	}
	// LMDB needs room for the old config beside the new, which by itself would just fit.
	e.apply(paddedGuard(50_000), ingressOnHosts(10, fields{"konghq.com/plugins": "padded"}))
	e.start()
	e.apply(paddedGuard(400_000))
	e.eventually(e.givesWay("KongPlugin/padded", "too large for Kong"), e.logged("lmdb_map_size"))
	e.flush()
	e.now(e.answers(request{host: "wide-7"}, 401))

	e.restart()
	e.flush()
	e.eventually(e.givesWay("Ingress/wide"), e.answers(request{host: "wide-7"}, 404))
}

// This one is just within what the webhook takes.
func TestWebhookWarnsOfAnOversizedIngress(t *testing.T) {
	e := newEnv(t)
	e.startWithWebhook("v1")
	e.eventually(e.admitted(ingressOnHosts(52, fields{"konghq.com/tags": strings.Repeat("t", 201_500)}), "over budget"))
}
