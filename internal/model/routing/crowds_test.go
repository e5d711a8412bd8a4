package routing

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// These tests are about what happens only among many routes. The order itself is tested with requests, in test/routeorder.

var flavors = []kong.Flavor{kong.Traditional, kong.TraditionalCompatible, kong.Expressions}

func ingress(name, host string, path *model.Path, headers ...string) *model.Route {
	match := &model.RequestMatch{Hosts: []string{host}, Paths: []model.Path{*path}}
	var conditions model.Conditions
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ":")
		conditions.Headers = append(conditions.Headers, model.FieldMatch{Name: name, Values: []model.Value{{Text: value}}})
	}
	match.SetConditions(conditions)
	return &model.Route{
		RouteSpec: &model.RouteSpec{Name: name, Match: match, Precedence: model.Precedence{Class: model.IngressRule}},
		Owner:     model.Owner{ID: object.ID{Kind: object.Ingress, Namespace: "shop", Name: name}},
		Backend:   &model.Backend{Name: name},
	}
}

func numbered(count int, route func(name string) *model.Route) (routes []*model.Route) {
	for i := range count {
		routes = append(routes, route(fmt.Sprintf("n%04d", i)))
	}
	return routes
}

// apply returns the ordered routes, and the messages for each object by its name.
func apply(flavor kong.Flavor, reportOnly bool, routes []*model.Route) (ordered []*model.Route, messages map[string][]string) {
	model.Prioritize(routes)
	report := &model.Report{}
	ordered, _ = Order{Flavor: flavor, ReportOnly: reportOnly, Report: report, Memo: &Memo{}}.Apply(routes)
	messages = map[string][]string{}
	for _, finding := range report.Findings() {
		messages[finding.Object.Name] = append(messages[finding.Object.Name], finding.Message)
	}
	return ordered, messages
}

func requireWinner(t *testing.T, want string, routes []*model.Route, flavor kong.Flavor, request Request) {
	t.Helper()
	verdict := Lookup(routes, flavor, request)
	require.NotNil(t, verdict.Winner)
	require.Equal(t, want, verdict.Winner.Route.Owner.ID.Name, "%s: %+v", flavor, request)
	require.False(t, slices.ContainsFunc(verdict.Losers, func(l Loser) bool { return l.MayWin }), "%s: %+v", flavor, request)
}

// sitesUnderAWildcard are hosts with the path "/" under a wildcard that has many paths, of which one in the middle ranks highest.
func sitesUnderAWildcard() (sites, paths []*model.Route) {
	sites = numbered(3, func(name string) *model.Route { return ingress("site-"+name, "*."+name+".example.com", prefix("/")) })
	paths = numbered(maxRivals+10, func(name string) *model.Route { return ingress(name, "*.example.com", prefix("/"+name)) })
	paths[500] = ingress("n0500", "*.example.com", prefix("/n0500/longer"))
	return sites, append(paths, ingress("lifted", "*.example.com", exact("/n0500/longer")))
}

func TestEveryHostGoesBeforeAllThePathsOfItsWildcard(t *testing.T) {
	for _, flavor := range flavors {
		sites, paths := sitesUnderAWildcard()
		ordered, messages := apply(flavor, false, slices.Concat(sites, paths))
		assert.Empty(t, messages)
		for i, site := range sites {
			for _, path := range []string{"/n0000", "/n0500/longer", "/n1009/x"} {
				requireWinner(t, site.Name, ordered, flavor, Request{Host: fmt.Sprintf("a.n%04d.example.com", i), Path: path})
			}
		}
	}
}

func TestReportOnlyTellsEveryHostAndEveryPathOfItsWildcard(t *testing.T) {
	sites, paths := sitesUnderAWildcard()
	routes := slices.Concat(sites, paths)
	ordered, messages := apply(kong.TraditionalCompatible, true, routes)
	assert.Equal(t, routes, ordered)
	for _, route := range routes {
		require.NotEmpty(t, messages[route.Name], route.Name)
	}
}

func TestValuesOfOneHeaderAreNoRivals(t *testing.T) {
	for _, flavor := range flavors {
		routes := slices.Concat(
			numbered(maxRivals+10, func(name string) *model.Route { return ingress(name, "a.test", prefix("/"), "x-tenant:"+name) }),
			[]*model.Route{ingress("api", "a.test", prefix("/api"), "x-tenant:n1005"), ingress("z-copy", "a.test", prefix("/"), "x-tenant:n1007")},
		)
		ordered, messages := apply(flavor, false, routes)
		assert.Len(t, messages, 2)
		assert.Contains(t, messages["z-copy"][0], "is a duplicate")
		requireWinner(t, "api", ordered, flavor, Request{Host: "a.test", Path: "/api/x", Headers: http.Header{"X-Tenant": {"n1005"}}})
		requireWinner(t, "n1007", ordered, flavor, Request{Host: "a.test", Path: "/", Headers: http.Header{"X-Tenant": {"n1007"}}})
	}
}

func TestAPathWithTooManyRivalsIsTold(t *testing.T) {
	regexes := func(count int) []*model.Route {
		return append(numbered(count, func(name string) *model.Route { return ingress(name, "a.test", regex("/.+/"+name+"$")) }),
			ingress("plain", "a.test", prefix("/api")))
	}
	_, messages := apply(kong.Expressions, false, regexes(maxRivals))
	assert.Empty(t, messages)

	_, messages = apply(kong.Expressions, false, regexes(maxRivals+1))
	assert.Equal(t, map[string][]string{"plain": {"spec.rules[0].http.paths[0] may overlap with more than 1000 other paths, " +
		"and is neither ordered nor checked against the rest: it may lose requests to any of them"}}, messages)
}

func TestTheOriginalOfManyCopiesGetsFewFindings(t *testing.T) {
	routes := numbered(maxRivals+10, func(name string) *model.Route { return ingress(name, "a.test", prefix("/")) })
	ordered, messages := apply(kong.Traditional, false, routes)
	assert.Len(t, messages, len(routes))
	assert.Len(t, messages["n0000"], maxFindings)
	requireWinner(t, "n0000", ordered, kong.Traditional, Request{Host: "a.test", Path: "/"})
}

func TestAPathThatNeedsTooManyCopiesIsTold(t *testing.T) {
	withHeaders := func(count int) []*model.Route {
		return append(numbered(count, func(name string) *model.Route { return ingress(name, "a.test", prefix("/"), "x-tenant:"+name) }),
			ingress("admin", "a.test", prefix("/admin")))
	}
	ordered, messages := apply(kong.Traditional, false, withHeaders(maxCopies))
	assert.Empty(t, messages["admin"])
	request := Request{Host: "a.test", Path: "/admin/", Headers: http.Header{"X-Tenant": {"n0007"}}}
	requireWinner(t, "admin", ordered, kong.Traditional, request)

	_, messages = apply(kong.Traditional, false, withHeaders(maxCopies+1))
	require.Len(t, messages["admin"], 1)
	assert.Contains(t, messages["admin"][0], "cannot be made to order the two")
}

func TestOneNamespaceCannotDoubleTheConfig(t *testing.T) {
	broad := ingress("broad", "*.test", prefix("/"), "x-any:on")
	sites := numbered(maxCopiesCaused+2, func(name string) *model.Route { return ingress(name, name+".test", prefix("/")) })
	ordered, messages := apply(kong.Traditional, false, append(sites, broad))
	assert.Len(t, ordered, len(sites)+1+maxCopiesCaused)
	assert.ElementsMatch(t, []string{"broad", "n1000", "n1001"}, slices.Collect(maps.Keys(messages)))
}
