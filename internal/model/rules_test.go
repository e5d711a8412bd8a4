package model_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// The scenarios of package translate test the rules through manifests. These tests hold what must be true of any source.

func newRules() *model.Rules {
	return &model.Rules{Kong: kong.Profile{Flavor: kong.Expressions}, Groups: &model.GroupFilter{}, Report: &model.Report{}}
}

func owner(kind object.Kind, namespace string, created int64) model.Owner {
	return model.Owner{ID: object.ID{Kind: kind, Namespace: namespace, Name: "it"}, Created: time.Unix(created, 0)}
}

func findings(rules *model.Rules) (lines []string) {
	for _, f := range rules.Report.Findings() {
		lines = append(lines, fmt.Sprintf("%s: %s", f.Object, f.Message))
	}
	return lines
}

func route(name string, class model.Class, rank model.Rank, hosts ...string) *model.Route {
	match := &model.RequestMatch{Hosts: hosts, Paths: []model.Path{{Kind: model.SegmentPath, Value: "/"}}}
	spec := &model.RouteSpec{Name: name, Match: match, Precedence: model.Precedence{Class: class, Rank: rank}}
	return &model.Route{RouteSpec: spec, Owner: owner(object.Ingress, "a", 0)}
}

func TestTheOldestClaimGetsAHostInWhateverOrderTheyCome(t *testing.T) {
	older, newer := &model.Certificate{ID: "older"}, &model.Certificate{ID: "newer"}
	claims := []model.HostClaim{
		{Owner: new(owner(object.TCPIngress, "a", 1)), Host: "x.test", Certificate: older},
		{Owner: new(owner(object.Ingress, "b", 2)), Host: "x.test", Certificate: newer},
		{Owner: new(owner(object.Ingress, "c", 3)), Host: "x.test", Certificate: older},
	}
	for _, order := range [][]int{{0, 1, 2}, {1, 0, 2}, {2, 0, 1}} {
		rules := newRules()
		hosts, lost := rules.SettleHosts([]model.HostClaim{claims[order[0]], claims[order[1]], claims[order[2]]})
		assert.Equal(t, []model.Host{{Name: "x.test", Certificate: older, Owner: claims[0].Owner}}, hosts)
		assert.Empty(t, lost)
		assert.Equal(t, []string{
			"Ingress b/it: TLS host x.test is served with another certificate, that of an older TCPIngress in another namespace",
		}, findings(rules))
	}
}

func TestAListenerHearsOfALostHostThroughItsSource(t *testing.T) {
	rules, gateway := newRules(), new(owner(object.Gateway, "a", 2))
	hosts, lost := rules.SettleHosts([]model.HostClaim{
		{Owner: new(owner(object.Ingress, "a", 1)), Host: "*.x.test", Certificate: &model.Certificate{}},
		{Owner: gateway, Listener: "loses", Host: "*.x.test", Certificate: &model.Certificate{}},
		{Owner: gateway, Listener: "withdraws", Host: "a.x.test", Certificate: &model.Certificate{}, Unless: []string{"*.x.test"}},
	})
	assert.Len(t, hosts, 1)
	require.Len(t, lost, 1)
	assert.Equal(t, "loses", lost[0].Listener)
	assert.Empty(t, findings(rules))
}

func TestPrioritiesFollowClassThenHostThenRankThenAge(t *testing.T) {
	exact := model.HTTPRank(model.Path{Kind: model.ExactPath, Value: "/"}, false, 0, 0)
	longest := model.HTTPRank(model.Path{Kind: model.SegmentPath, Value: string(make([]byte, 5000))}, true, 99, 99)
	routes := []*model.Route{
		route("misdirected", model.Interception, 0),
		route("Ingress with a host", model.IngressRule, 0, "x.test"),
		route("Ingress", model.IngressRule, 0),
		route("exact host", model.GatewayRule, 0, "x.test"),
		route("longer wildcard", model.GatewayRule, 0, "*.longer.x.test"),
		route("wildcard", model.GatewayRule, exact, "*.test"),
		route("exact path", model.GatewayRule, exact),
		route("older", model.GatewayRule, longest),
		route("newer", model.GatewayRule, longest),
		route("default backend", model.LastResort, 0),
	}
	model.Prioritize(routes)
	for i, later := range routes[1:] {
		assert.Greater(t, routes[i].Priority, later.Priority, "%s goes before %s", routes[i].Name, later.Name)
	}
}

func TestARouteWhoseNameIsTakenLeavesItsSharedSpecAlone(t *testing.T) {
	first, second := route("a.b", model.IngressRule, 0), route("a.b", model.IngressRule, 0)
	second.Stable = true
	shared := second.RouteSpec
	settled := newRules().SettleRoutes(model.Traffic{Routes: []*model.Route{first, second}})
	assert.Equal(t, "a.b~2", settled[1].Name)
	assert.False(t, settled[1].Stable)
	assert.Equal(t, "a.b", shared.Name)
}

func TestALostGuardClosesARouteWhereverItIsNamed(t *testing.T) {
	for _, c := range []struct {
		name              string
		plugin            model.Plugin
		policy            model.UnresolvedPolicy
		probe             map[model.EntityGroup]bool
		closed, unguarded int
	}{
		{name: "guard", plugin: model.Plugin{Type: "key-auth"}, closed: 1},
		{name: "unknown type", closed: 1},
		{name: "observer", plugin: model.Plugin{Type: "prometheus"}},
		{name: "disabled", plugin: model.Plugin{Type: "key-auth", Disabled: true}},
		{name: "skipped", plugin: model.Plugin{Type: "key-auth"}, policy: model.SkipUnresolved, unguarded: 1},
		{name: "probe", plugin: model.Plugin{Type: "key-auth"}, probe: map[model.EntityGroup]bool{}},
	} {
		for _, place := range []string{"route", "backend", "global"} {
			t.Run(c.name+" on "+place, func(t *testing.T) {
				rules, r, plugin := newRules(), route("r", model.IngressRule, 0), c.plugin
				rules.Unresolved, rules.Groups.Probe = c.policy, c.probe
				plugin.Err, r.Backend = errors.New("broken"), &model.Backend{}
				var globals []*model.Plugin
				switch refs := []model.PluginRef{{By: r.Owner, Plugin: &plugin}}; place {
				case "route":
					r.Plugins = refs
				case "backend":
					r.Backend.Plugins = refs
				default:
					globals = append(globals, &plugin)
				}
				served := rules.Serve([]*model.Route{r}, []*model.Backend{r.Backend}, globals, model.Consumers{})
				assert.Equal(t, c.closed, served.ClosedRoutes)
				assert.Equal(t, c.unguarded, served.UnguardedRoutes)
				assert.Len(t, served.Backends, 1-c.closed)
			})
		}
	}
}

func TestAPanicInBindingClosesOneRoute(t *testing.T) {
	rules, bad, good := newRules(), route("bad", model.IngressRule, 0), route("good", model.IngressRule, 0)
	bad.Plugins = []model.PluginRef{{Plugin: nil}}
	rules.Serve([]*model.Route{bad, good}, nil, nil, model.Consumers{})
	assert.True(t, bad.Closed)
	assert.False(t, good.Closed)
	assert.Equal(t, []string{"Ingress a/it: route bad is closed: " + model.ErrPanic.Error()}, findings(rules))
}

func TestAPanicsValueIsNotKept(t *testing.T) {
	report, secret := &model.Report{}, "hunter2"
	require.ErrorIs(t, report.Try(model.Owner{}, func() { panic(secret) }), model.ErrPanic)
	require.Len(t, report.Panics(), 1)
	assert.NotContains(t, report.Panics()[0].Stack, secret)
}

func TestAWithheldConsumerKeepsItsNameAndItsPlugins(t *testing.T) {
	rules, r := newRules(), route("r", model.IngressRule, 0)
	r.Plugins = []model.PluginRef{{Name: model.PluginName{Name: "quota"}, Plugin: &model.Plugin{Type: "rate-limiting"}}}
	spec := &model.ConsumerSpec{Username: "alice"}
	withheld := &model.Consumer{ConsumerSpec: spec, Owner: owner(object.KongConsumer, "a", 1), Plugins: r.Plugins, Withheld: true}
	impostor := &model.Consumer{ConsumerSpec: spec, Owner: owner(object.KongConsumer, "b", 2)}

	routes := []*model.Route{r}
	use := model.NewPluginUse(model.PluginRefsOf(nil, routes), nil, nil, nil)
	consumers := rules.SettleConsumers([]*model.Consumer{withheld, impostor}, use)
	assert.Empty(t, consumers.Served)
	assert.Empty(t, rules.Serve(routes, nil, nil, consumers).Plugins, "what is meant for one consumer must not pass to everyone")
}

func TestACredentialPrintsWithoutItsValues(t *testing.T) {
	credential := model.Credential{Type: model.KeyAuth, Identity: "hunter2"}
	claim, held := model.CredentialClaim{Credential: &credential}, model.HeldCredential{Credential: &credential}
	printed := fmt.Sprintf("%v %+v %v", credential, claim, held)
	assert.NotContains(t, printed, "hunter2")
}

func TestTagsNameTheirSourceWhateverTheUserAdds(t *testing.T) {
	id := object.ID{Kind: object.KongClusterPlugin, Name: "real"}
	got, ok := model.NewTags(id, "uid", []string{"k8s-name:other", "k8s-namespace:other"}).WithRule("rule").Source()
	assert.True(t, ok)
	assert.Equal(t, id, got)
	assert.False(t, slices.Contains(model.NewTags(id, "", nil), ""))
}
