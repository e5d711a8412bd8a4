package translate_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/internal/translate/scenario"
)

// smallKong is the limit in these tests. Those at Kong's own limit are in test/e2e.
const smallKong = 100_000

// tenants is a running controller, as far as budgets go: a store, its graphs, and one config after another.
type tenants struct {
	t       *testing.T
	options translate.Options
	kong    kong.Profile
	objects map[object.ID]object.Object
	writes  int64

	store  *store.Store
	graphs *graph.Updater
	reader *graph.Reader
	memo   *translate.Memo
	*translate.Result
}

func newTenants(t *testing.T, flavor kong.Flavor, manifests ...string) *tenants {
	c := &tenants{t: t, kong: kong.Profile{Flavor: flavor, MaxConfigBytes: smallKong}, objects: map[object.ID]object.Object{}}
	c.write(append(manifests, webService("shop", ""), webService("blog", ""), site{namespace: "blog", name: "blog"}.yaml()))
	c.restart()
	return c
}

func eachFlavor(t *testing.T, test func(*testing.T, kong.Flavor)) {
	for _, flavor := range []kong.Flavor{kong.Traditional, kong.TraditionalCompatible, kong.Expressions} {
		t.Run(string(flavor), func(t *testing.T) { test(t, flavor) })
	}
}

func (c *tenants) write(manifests []string) []object.Object {
	objects := objectsOf(c.t, strings.Join(manifests, "\n---\n"))
	for _, obj := range objects {
		c.writes++
		obj.SetGeneration(c.writes)
		obj.SetCreationTimestamp(metav1.NewTime(scenario.Now.Add(time.Duration(c.writes) * time.Second)))
		if old := c.objects[object.IDOf(obj)]; old != nil {
			obj.SetCreationTimestamp(old.GetCreationTimestamp())
		}
		c.objects[object.IDOf(obj)] = obj
	}
	return objects
}

// put stores an object, with a grant for each plugin of another namespace that it names.
func (c *tenants) put(obj object.Object) {
	id, version := object.IDOf(obj), store.Version{Object: obj}
	if id.Kind == object.EndpointSlice {
		id, version = id.As(object.ServiceEndpoints), store.Version{Members: []object.Object{obj}}
	}
	for _, name := range annotations.Plugins(obj) {
		if name.Namespace != id.Namespace {
			version.Granted = append(version.Granted, references.PluginID(name))
		}
	}
	c.store.Put(id, store.Update{Version: version, Initial: true})
}

// restart reads the objects in the order of a map, which is another each time.
func (c *tenants) restart() {
	c.store, c.memo, c.Result = store.New(), &translate.Memo{}, &translate.Result{}
	for _, obj := range c.objects {
		c.put(obj)
	}
	c.store.Advance(store.Complete)
	c.graphs = graph.NewUpdater(c.store)
	c.reader = c.graphs.NewReader(nil)
	c.apply()
}

func (c *tenants) apply(manifests ...string) {
	c.t.Helper()
	for _, obj := range c.write(manifests) {
		c.put(obj)
	}
	g, _ := c.graphs.Current()
	in := translate.Input{
		Graph: g, Now: scenario.Now, Kong: c.kong, Options: c.options, Memo: c.memo, Earlier: c.Fit, Encoder: &declarative.Encoder{},
	}
	c.Result = translate.Translate(in)
	c.reader.Built(graph.Usage{Sequence: g.Sequence, Retained: c.Retained})
	require.Empty(c.t, c.Panics)
	require.NoError(c.t, c.Config.Err)
	require.LessOrEqual(c.t, int64(c.Body.Len()), c.kong.MaxConfigBytes)
	require.True(c.t, c.serves("blog.blog."), "the small namespace is served")

	replayed, err := translate.Translate(c.Replay(in)).Config.Encode()
	require.NoError(c.t, err)
	require.Equal(c.t, c.Body.Hash(), declarative.Hash(replayed), "a replay gives another config")
}

// serves reports whether an open route has a name that starts so.
func (c *tenants) serves(prefix string) bool {
	for _, service := range c.Config.Services {
		for _, route := range service.Routes {
			if strings.HasPrefix(*route.Name, prefix) {
				return true
			}
		}
	}
	return false
}

// closes reports whether a route without a service mentions all of the texts.
func (c *tenants) closes(texts ...string) bool {
	for _, route := range c.Config.Routes {
		body, err := declarative.Config{Routes: append(c.Config.Routes[:0:0], route)}.Encode()
		require.NoError(c.t, err)
		if !slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(string(body), text) }) {
			return true
		}
	}
	return false
}

// gaveWay requires that just these objects are told that they are over budget.
func (c *tenants) gaveWay(want ...string) {
	c.t.Helper()
	var told []string
	for _, f := range c.Findings {
		if strings.Contains(f.Message, model.ErrOverBudget.Error()) {
			told = append(told, f.Object.String())
		}
	}
	require.ElementsMatch(c.t, want, slices.Compact(told))
}

type site struct {
	namespace, name string
	// hosts is how many it has besides NAME.test, and host replaces that one.
	hosts       int
	host, path  string
	annotations string
}

func (s site) yaml() string {
	rule := func(host string) string {
		return fmt.Sprintf("{host: %s, http: {paths: [{path: /%s, pathType: Prefix, backend: {service: {name: web, port: {number: 80}}}}]}}",
			host, s.path)
	}
	rules := []string{rule(cmp.Or(s.host, s.name+".test"))}
	for i := range s.hosts {
		rules = append(rules, rule(fmt.Sprintf("%s-%d.test", s.name, i)))
	}
	return fmt.Sprintf("{apiVersion: networking.k8s.io/v1, kind: Ingress, metadata: {namespace: %s, name: %s, annotations: {%s}}, "+
		"spec: {rules: [%s]}}", cmp.Or(s.namespace, "shop"), s.name, s.annotations, strings.Join(rules, ", "))
}

func webService(namespace, annotations string) string {
	return fmt.Sprintf("{apiVersion: v1, kind: Service, metadata: {namespace: %s, name: web, annotations: {%s}}, "+
		"spec: {ports: [{name: http, port: 80}]}}", namespace, annotations)
}

func webEndpoints(count int) string {
	return fmt.Sprintf("{apiVersion: discovery.k8s.io/v1, kind: EndpointSlice, metadata: {namespace: shop, name: web}, addressType: IPv4, "+
		"ports: [{name: http, port: 80}], endpoints: [%s]}", listOf(count, func(i int) string {
		return fmt.Sprintf("{addresses: [10.0.%d.%d]}", i/250, i%250)
	}))
}

func listOf(count int, item func(int) string) string {
	items := make([]string, count)
	for i := range items {
		items[i] = item(i)
	}
	return strings.Join(items, ", ")
}

func paddedPlugin(name, kind string, size int) string {
	return fmt.Sprintf("{apiVersion: configuration.konghq.com/v1, kind: KongPlugin, metadata: {namespace: shop, name: %s}, "+
		"plugin: %s, config: {padding: x%s}}", name, kind, strings.Repeat("x", size))
}

func tagsOf(size int) string { return "konghq.com/tags: " + strings.Repeat("t", size) }

func consumerOf(name, annotations string) string {
	return fmt.Sprintf("{apiVersion: configuration.konghq.com/v1, kind: KongConsumer, username: %[1]s, "+
		"metadata: {namespace: shop, name: %[1]s, annotations: {%s}}}", name, annotations)
}

const shopGateway = `
{apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, metadata: {namespace: shop, name: edge},
 spec: {gatewayClassName: kong, listeners: [{name: http, protocol: HTTP, port: 80}]}}`

func httpRoute(name, annotations, rule string, hosts, matches int) string {
	return fmt.Sprintf("{apiVersion: gateway.networking.k8s.io/v1, kind: HTTPRoute, metadata: {namespace: shop, name: %s, annotations: {%s}}, "+
		"spec: {parentRefs: [{name: edge}], hostnames: [%s], rules: [{matches: [%s], backendRefs: [{name: web, port: 80}], %s}]}}",
		name, annotations, listOf(hosts, func(i int) string { return fmt.Sprintf("%s-%d.test", name, i) }),
		listOf(matches, func(i int) string { return fmt.Sprintf("{path: {value: /p%d}}", i) }), rule)
}

func TestAConfigThatJustFitsIsServedWhole(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario.Scenario, flavor kong.Flavor) {
		in := s.Input(t.Context(), flavor)
		want, err := translate.Translate(in).Config.Encode()
		require.NoError(t, err)
		in.Kong.MaxConfigBytes, in.Encoder = int64(len(want)), &declarative.Encoder{}
		result := translate.Translate(in)
		require.Equal(t, string(want), string(result.Body.Bytes()))
		if len(want) > 1000 {
			assert.InEpsilon(t, len(want), result.Size.Bytes, 0.2, "the estimate")
		}
	})
}

func TestEveryScenarioCanBeMadeToFitHalfItsSize(t *testing.T) {
	eachScenario(t, func(t *testing.T, s *scenario.Scenario, flavor kong.Flavor) {
		in := s.Input(t.Context(), flavor)
		whole, err := translate.Translate(in).Config.Encode()
		require.NoError(t, err)
		const globals = 2000 // Those do not give way.
		in.Kong.MaxConfigBytes, in.Encoder = int64(len(whole)/2+globals), &declarative.Encoder{}
		result := translate.Translate(in)
		require.NoError(t, result.Config.Err)
		require.Empty(t, result.Panics)
		require.LessOrEqual(t, int64(result.Body.Len()), in.Kong.MaxConfigBytes)
	})
}

func TestAnEditThatOutgrowsKongLeavesThePreviousVersion(t *testing.T) {
	const guarded = "konghq.com/plugins: auth"
	aliases := "konghq.com/host-aliases: \"" + listOf(400, func(i int) string { return fmt.Sprintf("alias-%d.test", i) }) + "\""
	for name, c := range map[string]struct{ edit, culprit string }{
		"hosts":             {site{name: "app", hosts: 400, annotations: guarded}.yaml(), "Ingress shop/app"},
		"tags":              {site{name: "app", hosts: 20, annotations: guarded + ", " + tagsOf(10_000)}.yaml(), "Ingress shop/app"},
		"aliases":           {site{name: "app", hosts: 20, annotations: guarded + ", " + aliases}.yaml(), "Ingress shop/app"},
		"an observer":       {site{name: "app", hosts: 20, annotations: `konghq.com/plugins: "auth,log"`}.yaml(), "Ingress shop/app"},
		"a plugin's config": {paddedPlugin("auth", "key-auth", 10_000), "KongPlugin shop/auth"},
		"a Service's tags":  {webService("shop", tagsOf(60_000)), "Service shop/web"},
		"a consumer's tags": {consumerOf("alice", tagsOf(100_000)), "KongConsumer shop/alice"},
		"an HTTPRoute":      {httpRoute("api", tagsOf(100_000), "", 2, 2), "HTTPRoute shop/api"},
	} {
		t.Run(name, func(t *testing.T) {
			eachFlavor(t, func(t *testing.T, flavor kong.Flavor) {
				original := []string{
					paddedPlugin("auth", "key-auth", 0), paddedPlugin("log", "file-log", 10_000), consumerOf("alice", ""), shopGateway,
					site{name: "app", hosts: 20, annotations: guarded}.yaml(), httpRoute("api", "", "", 2, 2), webService("shop", ""),
				}
				cluster := newTenants(t, flavor, original...)
				before := string(cluster.Body.Bytes())
				cluster.apply(c.edit)
				cluster.gaveWay(c.culprit)
				require.Equal(t, before, string(cluster.Body.Bytes()))
				require.Equal(t, map[string]int{"shop": 1}, cluster.OverBudget)

				cluster.apply(site{name: "later"}.yaml(), site{namespace: "blog", name: "later"}.yaml(), c.edit)
				cluster.apply()
				cluster.gaveWay(c.culprit)
				require.True(t, cluster.serves("shop.later.") && cluster.serves("blog.later.") && cluster.serves("shop.app."))

				cluster.apply(original...)
				cluster.gaveWay()
				require.Empty(t, cluster.Retained)
			})
		})
	}
}

func TestAnEditThatAddsAGuardAndGrowsClosesItsRoutes(t *testing.T) {
	const filter = "filters: [{type: ExtensionRef, extensionRef: {group: configuration.konghq.com, kind: KongPlugin, name: auth}}]"
	big := tagsOf(100_000)
	for name, c := range map[string]struct{ edit, route string }{
		"an Ingress":             {site{name: "app", annotations: "konghq.com/plugins: auth, " + big}.yaml(), "shop.app."},
		"an Ingress, TLS only":   {site{name: "app", annotations: "konghq.com/protocols: https, " + big}.yaml(), "shop.app."},
		"a rule":                 {httpRoute("api", big, filter, 1, 1), "httproute.shop.api."},
		"a Service":              {webService("shop", "konghq.com/plugins: auth, "+big), "shop.app."},
		"a plugin of a new type": {paddedPlugin("limit", "key-auth", 100_000), "shop.limited."},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := newTenants(t, kong.Expressions, shopGateway, httpRoute("api", "", "", 1, 1), site{name: "app"}.yaml(),
				paddedPlugin("auth", "key-auth", 0), paddedPlugin("limit", "rate-limiting", 0),
				site{name: "limited", annotations: "konghq.com/plugins: limit"}.yaml())
			cluster.options.SkipUnresolvedPlugins = true
			require.True(t, cluster.serves(c.route))
			cluster.apply(c.edit)
			require.False(t, cluster.serves(c.route))
		})
	}
}

func TestRequestsOfAnOversizedRouteDoNotFallToABroaderOne(t *testing.T) {
	eachFlavor(t, func(t *testing.T, flavor kong.Flavor) {
		cluster := newTenants(t, flavor, shopGateway, paddedPlugin("auth", "key-auth", 10_000),
			site{namespace: "blog", name: "open", host: "api-1.test"}.yaml())
		cluster.apply(site{name: "admin", host: "blog.test", path: "admin", hosts: 50, annotations: "konghq.com/plugins: auth"}.yaml(),
			httpRoute("api", tagsOf(100_000), "", 4, 4))
		for range 2 {
			cluster.gaveWay("Ingress shop/admin", "HTTPRoute shop/api")
			require.True(t, cluster.closes("blog.test", "/admin") && cluster.closes("api-1.test", "/p3"))
			require.False(t, cluster.closes("admin-7.test"), "a host that nobody else has needs no route")
			cluster.restart()
		}
	})
}

func TestAPathThatAHeldBackEditAddsIsClosed(t *testing.T) {
	cluster := newTenants(t, kong.Expressions, shopGateway, httpRoute("api", "", "", 1, 2), site{name: "all", host: "api-0.test"}.yaml())
	cluster.apply(httpRoute("api", tagsOf(100_000), "", 1, 3))
	require.True(t, cluster.serves("httproute.shop.api.api-0.test.0.1") && cluster.closes("/p2"))
	require.False(t, cluster.closes("/p1"))
}

func TestWithoutRoomForAGuardedOutlineTheNamespacesBroaderRoutesAreClosed(t *testing.T) {
	aliases := listOf(9000, func(i int) string { return fmt.Sprintf("alias-%d.wild.test", i) })
	cluster := newTenants(t, kong.TraditionalCompatible, paddedPlugin("auth", "key-auth", 0),
		site{name: "broad", host: `"*.wild.test"`}.yaml(), site{name: "apart"}.yaml())
	cluster.apply(site{name: "admin", path: "admin", annotations: `konghq.com/plugins: auth, konghq.com/host-aliases: "` + aliases + `"`}.yaml())
	cluster.gaveWay("Ingress shop/admin", "Ingress shop/broad")
	require.False(t, cluster.serves("shop.broad."))
	require.True(t, cluster.serves("shop.apart."))
}

func TestAfterARestartTheNewestOfWhatIsLargeGivesWay(t *testing.T) {
	cluster := newTenants(t, kong.TraditionalCompatible)
	for _, name := range []string{"a", "b", "c", "d"} {
		cluster.apply(site{name: name, annotations: tagsOf(40_000)}.yaml(), site{name: "small-" + name}.yaml())
	}
	before := string(cluster.Body.Bytes())
	for range 5 {
		cluster.gaveWay("Ingress shop/c", "Ingress shop/d")
		require.Equal(t, before, string(cluster.Body.Bytes()))
		cluster.restart()
	}
	cluster.apply(site{name: "a"}.yaml())
	cluster.gaveWay("Ingress shop/d")
}

func TestTheLargestNamespaceMakesRoomForASmallOne(t *testing.T) {
	cluster := newTenants(t, kong.TraditionalCompatible, site{name: "a"}.yaml(), site{name: "b", annotations: tagsOf(40_000)}.yaml())
	cluster.apply(site{name: "a", annotations: tagsOf(40_000)}.yaml())
	cluster.apply(site{namespace: "blog", name: "new", annotations: tagsOf(25_000)}.yaml())
	cluster.gaveWay("Ingress shop/a")
	require.True(t, cluster.serves("blog.new.") && cluster.serves("shop.b."))
}

func TestConsumersTimesRoutesGiveWayOnTheNewerSide(t *testing.T) {
	const limited = "konghq.com/plugins: limit"
	var consumers []string
	for i := range 30 {
		consumers = append(consumers, consumerOf(fmt.Sprintf("user-%02d", i), limited))
	}
	routes := site{name: "app", hosts: 29, annotations: limited}.yaml()

	cluster := newTenants(t, kong.Expressions, append(consumers, paddedPlugin("limit", "rate-limiting", 0))...)
	cluster.apply(routes)
	cluster.gaveWay("Ingress shop/app")
	require.Empty(t, cluster.Config.Plugins, "what is meant for the consumers on those routes must not apply to them everywhere")

	cluster = newTenants(t, kong.Expressions, routes, paddedPlugin("limit", "rate-limiting", 0))
	cluster.apply(consumers...)
	for range 2 {
		require.True(t, cluster.serves("shop.app."))
		require.Len(t, cluster.Config.Consumers, 30-cluster.OverBudget["shop"])
		require.Equal(t, "user-00", *cluster.Config.Consumers[0].Username)
		require.Greater(t, cluster.Body.Len(), smallKong*8/10, "no more gives way than has to")
		cluster.restart()
	}
}

func TestAServiceThatOutgrowsKongKeepsAsManyEndpointsAsItHad(t *testing.T) {
	cluster := newTenants(t, kong.Expressions, site{name: "app"}.yaml(), webEndpoints(10))
	cluster.apply(webEndpoints(5000))
	cluster.apply()
	cluster.gaveWay("Service shop/web")
	require.Len(t, cluster.Config.Upstreams[0].Targets, 10)
}

func TestMemoryIsALimitOfItsOwn(t *testing.T) {
	cluster := newTenants(t, kong.TraditionalCompatible, shopGateway)
	cluster.options.MaxMemory = 500_000
	cluster.apply(httpRoute("api", "", "", 16, 64)) // It is one short route in Kong.
	cluster.gaveWay("HTTPRoute shop/api")
	cluster.options.MaxMemory = 5_000_000
	cluster.apply()
	cluster.gaveWay()
}

func TestSmallGrowthIsServedWhenSomethingOlderHasToGoAnyway(t *testing.T) {
	cluster := newTenants(t, kong.Expressions, site{name: "old", annotations: tagsOf(80_000)}.yaml())
	cluster.kong.MaxConfigBytes /= 2
	cluster.apply(site{name: "new"}.yaml())
	cluster.gaveWay("Ingress shop/old")
}

func TestTenWideHTTPRoutesAtKongsDefaultLimit(t *testing.T) {
	manifests := []string{shopGateway}
	for i := range 10 {
		manifests = append(manifests, httpRoute(fmt.Sprint("api-", i), "", "", 16, 128))
	}
	for flavor, culprit := range map[kong.Flavor][]string{kong.TraditionalCompatible: nil, kong.Expressions: {"HTTPRoute shop/api-9"}} {
		cluster := newTenants(t, flavor)
		cluster.kong.MaxConfigBytes = 10 << 20
		cluster.apply(manifests...)
		cluster.gaveWay(culprit...)
	}
}

func TestClosingRoutesThatSaveNothingTakesNothingFromOtherNamespaces(t *testing.T) {
	for _, routes := range []int{30, 60, 120} {
		cluster := newTenants(t, kong.Expressions, site{namespace: "blog", name: "long", annotations: tagsOf(40_000)}.yaml())
		manifests := []string{webEndpoints(2100)} // They stay in the config for as long as any route leads to them.
		for i := range routes {
			manifests = append(manifests, site{name: fmt.Sprint("app-", i)}.yaml())
		}
		cluster.apply(manifests...)
		require.True(t, cluster.serves("blog.long."), "with %d routes", routes)
		require.NotContains(t, cluster.OverBudget, "blog")
	}
}

func TestTheLargestNamespaceKeepsItsRoutesIfANewcomerHasToGoAnyway(t *testing.T) {
	var manifests []string
	for i := range 12 {
		manifests = append(manifests, site{namespace: "blog", name: fmt.Sprint("part-", i), annotations: tagsOf(5_000)}.yaml())
	}
	cluster := newTenants(t, kong.Expressions, manifests...)
	cluster.apply(site{name: "new", annotations: tagsOf(60_000)}.yaml())
	for range 2 {
		cluster.gaveWay("Ingress shop/new")
		cluster.restart()
	}
}

func TestConsumersOfAnotherNamespaceCloseNoRoute(t *testing.T) {
	const limited = `konghq.com/plugins: "blog:limit"`
	plugin := strings.Replace(paddedPlugin("limit", "rate-limiting", 0), "shop", "blog", 1)
	cluster := newTenants(t, kong.Expressions, plugin, site{namespace: "blog", name: "app", hosts: 29, annotations: limited}.yaml())
	for i := range 30 {
		cluster.apply(consumerOf(fmt.Sprintf("user-%02d", i), limited))
		require.True(t, cluster.serves("blog.app."), "after consumer %d", i)
	}
	require.NotEmpty(t, cluster.OverBudget)
	cluster.restart()
	require.True(t, cluster.serves("blog.app."))
}
