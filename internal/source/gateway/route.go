package gateway

import (
	"net/http"
	"slices"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
)

// attachedRoute is a route of any kind that names one of the fleet's Gateways.
type attachedRoute struct {
	*gatewayapi.Attachment
	owner model.Owner
	plan  *routePlan
	sites []gatewayapi.Site
	// hosts are those of its sites.
	hosts []string
	// placements are the matches of its rules on each hostname. A stream route has none.
	placements []*placement
	// closed closes all its routes.
	closed bool
	// lacksRoom means that there is no memory to list its aliases on each listener, so it has no sites.
	lacksRoom bool
}

// attachRoutes returns the routes oldest first, which is how ties are broken. The oversized ones are those to outline.
func attachRoutes(s Source, parents map[object.ID]*gatewayapi.Parent) (routes, oversized []*attachedRoute) {
	isOurs := func(id object.ID) bool { return parents[id] != nil }
	attachTo := func(list *[]*attachedRoute, key planKey) {
		if !slices.ContainsFunc(gatewayapi.Parents(key.route), isOurs) {
			return
		}
		owner := s.In.Owner(key.route)
		err := s.In.Report.Try(owner, func() {
			if route := attach(s, parents, owner, key); route != nil {
				*list = append(*list, route)
			}
		})
		if err != nil {
			source.CloseAfterPanic(s.In.Report, owner, model.Traffic{}, err)
		}
	}
	for _, obj := range s.In.Graph.OfKinds(gatewayapi.RouteKinds...) {
		over := s.In.Oversized[object.IDOf(obj)]
		if !over.IsClosed() {
			attachTo(&routes, planKey{route: obj})
		}
		if over != nil {
			attachTo(&oversized, planKey{route: over.Latest, forOutline: true})
		}
	}
	return routes, oversized
}

// attach returns nil if there is no memory for the route.
func attach(s Source, parents map[object.ID]*gatewayapi.Parent, owner model.Owner, key planKey) *attachedRoute {
	if !key.forOutline && !s.In.Meter.Charge(owner, planMemory(key.route)) {
		// The rest of it is counted without a plan, or the routes that come last would seem the smallest.
		s.In.Meter.Charge(owner, unplannedMemory(gatewayapi.RouteOf(key.route), s.In.Kong.Flavor))
		return nil
	}
	plan := s.Memo.Get(key, func() routePlan { return planRoute(key, s.In.Kong) })
	namespace, _ := graph.Get[*corev1.Namespace](s.In.Graph, "", owner.ID.Namespace)
	attachment := gatewayapi.Attach(plan.route, parents, namespace)
	route := &attachedRoute{Attachment: attachment, owner: owner, plan: plan, closed: plan.closed}
	if len(plan.route.Aliases) > 0 && !route.chargeAliases(s.In, key.forOutline) {
		route.lacksRoom = true
		return route
	}
	s.keepOwnHosts(route)
	route.sites = attachment.Sites()
	for _, site := range route.sites {
		route.hosts = append(route.hosts, site.Host)
	}
	return route
}

// try does some of the work on the route. If that panics, the route gets a finding, and whatever is made of it later is closed.
func (r *attachedRoute) try(report *model.Report, work func()) {
	if err := report.Try(r.owner, work); err != nil {
		source.CloseAfterPanic(report, r.owner, model.Traffic{}, err)
		r.closed = true
	}
}

// unsupported records that a part of a rule cannot be honoured, and what comes of that.
func (r *attachedRoute) unsupported(report *model.Report, rule *rulePlan, err error, effect string) {
	fault := gatewayapi.Faultf(gatewayv1.RouteReasonUnsupportedValue, "%s: %v; %s", rule, err, effect)
	r.Unsupported = r.Unsupported.And(fault)
	reportFaults(report, r.owner, fault)
}

// unresolved records that a reference of a rule leads nowhere, and what comes of that.
func (r *attachedRoute) unresolved(report *model.Report, rule *rulePlan, cause *gatewayapi.Fault, effect string) {
	fault := gatewayapi.Faultf(cause.Reason, "%s: %s; %s", rule, cause.Cause, effect)
	r.Unresolved = r.Unresolved.And(fault)
	reportFaults(report, r.owner, fault)
}

// failureStatus is the HTTP status of a rule that cannot be served. The specification asks
// for 500 from an HTTPRoute, and for Unavailable, which is 503, from a GRPCRoute.
func (r *attachedRoute) failureStatus() int {
	if r.ID.Kind == object.GRPCRoute {
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

// failureEffect says what becomes of a rule that cannot be served.
func (r *attachedRoute) failureEffect() string {
	switch {
	case r.IsStream():
		return "the rule refuses connections"
	case r.ID.Kind == object.GRPCRoute:
		return "the rule answers Unavailable"
	default:
		return "the rule answers 500"
	}
}

// pluginRefs returns the references to the plugins of a rule, and those of them that come from its filters.
func (r *attachedRoute) pluginRefs(rule *rulePlan) (all, extensions []model.PluginRef) {
	all = model.PluginRefs(r.owner, r.pluginNames(rule))
	return all, all[len(r.plan.plugins):]
}

// pluginNames returns the plugins in the route's annotation, followed by those that a rule's filters name.
func (r *attachedRoute) pluginNames(rule *rulePlan) []model.PluginName {
	names := slices.Clip(r.plan.plugins)
	for _, name := range rule.filters.Extensions {
		names = append(names, model.PluginName{Namespace: r.ID.Namespace, Name: name})
	}
	return names
}

// build returns the routes that a function makes of the placements, or none if it panics.
func (r *attachedRoute) build(report *model.Report, routesOf func() []*model.Route) (routes []*model.Route) {
	r.try(report, func() { routes = routesOf() })
	return routes
}
