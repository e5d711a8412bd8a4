// Package gateway is the source for the Gateway API. Package gatewayapi has the
// specification's rules for listeners, attachment and conditions; this one applies them.
//
// The work goes in steps. Gateways give listeners. A route is attached to some of those, and each of its rules is
// bound to their hostnames. Each match of a rule on one hostname is a placement. The placements become the model's
// routes: one each under the expressions router, and merged as KIC merges them under the traditional ones.
package gateway

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// Memo keeps the plan of each version of a route. It is for one Kong profile.
type Memo = memo.Table[planKey, routePlan]

type planKey struct {
	route object.Object
	// forOutline leaves out the author's tags, of which each named rule would have a copy.
	forOutline bool
}

// PluginResolver gives a reference its plugin. A route's status depends on the plugins that its filters name,
// a backend's protocol on those that rewrite the path, and whether a twin is served on the guards of the other.
type PluginResolver interface {
	Resolve(*model.PluginRef)
}

// Source reads the Gateways of one fleet, and all that is attached to them.
type Source struct {
	In           *source.Reader
	Certificates *source.Certificates
	CAs          *source.CAs
	Backends     *backend.Builder
	Plugins      PluginResolver
	Fleet        source.Fleet
	// CombineServices lets the HTTPRoutes of a namespace share the backend for the same Services.
	CombineServices bool
	Memo            *Memo
}

// Output is what the Gateway API's objects ask for, and what has been found out about them.
type Output struct {
	Traffic model.Traffic

	gateways *gateways
	routes   map[object.ID][]gatewayv1.RouteParentStatus
	policies map[object.ID][]gatewayv1.PolicyAncestorStatus
}

// Read returns what the fleet's Gateways and their routes ask for. It is given the traffic of the Ingresses,
// since that has taken names and hosts, and decides how some ports are reached.
func (s Source) Read(earlier model.Traffic) Output {
	objects := s.servedGateways()
	if len(objects) == 0 {
		return Output{}
	}
	gateways, traffic := readGateways(s, objects)
	routes, oversized := attachRoutes(s, gateways.parents)

	policies := newTLSPolicies(s.In, s.CAs)
	refs := backendRefs{in: s.In, builder: s.Backends, policies: policies}
	http1 := chooseHTTPVersions(refs, s.Plugins, routes, earlier.Backends)
	backends := newRuleBackends(s, gateways, transports{policies: policies, http1: http1}, earlier.Backends)
	rules := ruleReader{in: s.In, gateways: gateways, refs: refs, backends: backends, plugins: s.Plugins}
	statuses := make(map[object.ID][]gatewayv1.RouteParentStatus, len(routes))
	for _, route := range routes {
		traffic.Add(rules.readRoute(route))
		reportFaults(s.In.Report, route.owner, route.Rejections()...)
		statuses[route.ID] = route.Conclude()
	}
	traffic.Backends = backends.list
	var outlines model.Traffic
	for _, route := range oversized {
		route.try(s.In.Report, func() { outlines.Add(rules.outline(route)) })
		if s.In.Oversized[route.ID].IsClosed() {
			reportFaults(s.In.Report, route.owner, route.Rejections()...)
			route.Unsupported, route.Unusable = oversizedFault, true
			statuses[route.ID] = route.Conclude()
		}
	}
	if s.In.Meter.IsFull() {
		return Output{}
	}

	if s.In.Kong.Flavor == kong.Expressions {
		traffic.Routes = append(traffic.Routes, expressionRoutes(s.In, routes)...)
		traffic.Routes = append(traffic.Routes, unmatchedCallRoutes(s.In.Kong, gateways, routes, earlier.Routes)...)
	} else {
		separateSchemes(s.In, s.Plugins, routes, earlier.Routes)
		traffic.Routes = append(traffic.Routes, traditionalRoutes(s.In, routes)...)
	}
	traffic.Add(outlines) // They come last, so that they change no other route's priority.
	return Output{Traffic: traffic, gateways: gateways, routes: statuses, policies: policies.statuses()}
}

func (s Source) servedGateways() []*gatewayv1.Gateway {
	return slices.DeleteFunc(graph.All[*gatewayv1.Gateway](s.In.Graph), func(g *gatewayv1.Gateway) bool {
		return !s.Fleet.Serves(object.IDOf(g))
	})
}

// Conclude returns the statuses, and gives the Gateways their findings. It takes the TLS hosts that listeners have lost to other claims.
func (o Output) Conclude(lost []model.LostHost, report *model.Report) gatewayapi.Statuses {
	if o.gateways == nil {
		return gatewayapi.Statuses{}
	}
	statuses := o.gateways.conclude(lost, report)
	statuses.Routes, statuses.Policies = o.routes, o.policies
	return statuses
}

// reportFaults gives an owner a finding for each reason why a condition does not hold. Those that are nil are passed over.
func reportFaults(report *model.Report, owner model.Owner, faults ...*gatewayapi.Fault) {
	for _, fault := range faults {
		if fault != nil {
			report.Add(owner, model.Broken, fault.Cause)
		}
	}
}

// union appends the items that are not in the list yet.
func union[T comparable](list, more []T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
