// Package routing makes each of Kong's routers give a request to the same route, and reports the routes that lose theirs.
//
// The order is that of the Gateway API, for Ingresses too: see [compare]. Kong's routers each have another. So
// the package starts from the routes as KIC would write them, and changes one only where Kong's order is wrong.
//
// An entry is one host and one path of a route. A contest is two entries that a request can match both of. The winner
// of a contest is lifted until Kong agrees: by a higher priority, by writing its prefix as a regex, or by a copy that
// has the loser's conditions too. A route whose entries end up at different ranks is split.
package routing

import (
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

// Order is what one translation orders its routes by.
type Order struct {
	Flavor kong.Flavor
	// ReportOnly leaves the routes as KIC has them, and gives a finding where that order is wrong.
	ReportOnly bool
	// Globals are the plugins that apply to every route.
	Globals []*model.Plugin
	Report  *model.Report
	Memo    *Memo
}

// Apply returns the routes to serve, and counts those that KIC's order is wrong for. The plugins of the
// routes and of their backends must be resolved. No route is changed in place.
func (o Order) Apply(routes []*model.Route) (ordered []*model.Route, reordered int) {
	t := newTable(routes, o.Flavor, o.Memo)
	notable := lift(t)
	for i := range t.routes {
		if t.isChanged(&t.routes[i]) {
			reordered++
		}
	}
	switch {
	case reordered == 0:
	case o.ReportOnly:
		t = newFixedTable(routes, o.Flavor, o.Memo)
		notable = survey(t)
	default:
		routes = rewrite(t, routes)
	}
	findings := reporter{table: t, guards: guards{o.Globals}, report: o.Report, keptOrder: o.ReportOnly, given: map[findingKind]int{}}
	findings.check(notable)
	return routes, reordered
}
