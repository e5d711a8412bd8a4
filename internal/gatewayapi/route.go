package gatewayapi

import (
	"cmp"
	"regexp"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// RouteKinds are the kinds that attach to a Gateway.
var RouteKinds = []object.Kind{object.HTTPRoute, object.GRPCRoute, object.TLSRoute, object.TCPRoute, object.UDPRoute}

// Route is a route of any kind. It uses HTTPRoute's types, because they can express everything that the other kinds can.
type Route struct {
	Object    object.Object
	ID        object.ID
	Hostnames []string
	// Aliases are further hostnames, from an annotation.
	Aliases []string
	Rules   []Rule
}

// hostsOn returns the hostnames that the route has on a listener. An alias counts only where the listener's hostname
// allows it. A route without hostnames of its own gets the listener's hostname, if there is one, whatever its aliases.
func (r *Route) hostsOn(l *Listener) []string {
	if len(r.Aliases) == 0 || len(r.Hostnames) == 0 && l.Host != "" {
		return intersect(l.Host, r.Hostnames)
	}
	return intersect(l.Host, slices.Concat(r.Hostnames, r.Aliases))
}

// Rule is a rule of a Route. One that carries requests has at least one match.
type Rule struct {
	Name     string
	Matches  []Match
	Filters  []gatewayv1.HTTPRouteFilter
	Backends []gatewayv1.HTTPBackendRef
	Timeouts gatewayv1.HTTPRouteTimeouts
	Retry    *gatewayv1.HTTPRouteRetry
	Sessions *gatewayv1.SessionPersistence
}

// Match is a match of a Rule.
type Match struct {
	gatewayv1.HTTPRouteMatch
	// GRPCService and GRPCMethod are what the path was made from. gRPC has its own precedence.
	GRPCService, GRPCMethod string
	// InAnyService means that the path is the pattern for a gRPC method, and no regex of the author's.
	InAnyService bool
}

// IsStream reports whether the route carries connections or datagrams, not requests.
func (r *Route) IsStream() bool {
	return r.ID.Kind != object.HTTPRoute && r.ID.Kind != object.GRPCRoute
}

// Common returns the parts that all kinds of route have, or nil for any other object.
func Common(obj object.Object) (*gatewayv1.CommonRouteSpec, *gatewayv1.RouteStatus) {
	switch r := obj.(type) {
	case *gatewayv1.HTTPRoute:
		return &r.Spec.CommonRouteSpec, &r.Status.RouteStatus
	case *gatewayv1.GRPCRoute:
		return &r.Spec.CommonRouteSpec, &r.Status.RouteStatus
	case *gatewayv1.TLSRoute:
		return &r.Spec.CommonRouteSpec, &r.Status.RouteStatus
	case *gatewayv1.TCPRoute:
		return &r.Spec.CommonRouteSpec, &r.Status.RouteStatus
	case *gatewayv1.UDPRoute:
		return &r.Spec.CommonRouteSpec, &r.Status.RouteStatus
	}
	return nil, nil
}

// Parents returns the Gateways and ListenerSets that a route names, or the Gateway that a ListenerSet does.
func Parents(obj object.Object) (parents []object.ID) {
	if set, ok := obj.(*gatewayv1.ListenerSet); ok {
		if gateway, isGateway := GatewayOf(set); isGateway {
			parents = append(parents, gateway)
		}
		return parents
	}
	spec, _ := Common(obj)
	for _, ref := range spec.ParentRefs {
		if id, known := ParentID(obj.GetNamespace(), ref); known {
			parents = append(parents, id)
		}
	}
	return parents
}

// RouteOf returns the Route for an object of one of the RouteKinds.
func RouteOf(obj object.Object) *Route {
	route := &Route{Object: obj, ID: object.IDOf(obj)}
	var hostnames []gatewayv1.Hostname
	switch r := obj.(type) {
	case *gatewayv1.HTTPRoute:
		hostnames, route.Rules = r.Spec.Hostnames, convert(r.Spec.Rules, httpRule)
	case *gatewayv1.GRPCRoute:
		hostnames, route.Rules = r.Spec.Hostnames, convert(r.Spec.Rules, grpcRule)
	case *gatewayv1.TLSRoute:
		hostnames, route.Rules = r.Spec.Hostnames, convert(r.Spec.Rules, streamRule)
	case *gatewayv1.TCPRoute:
		route.Rules = convert(r.Spec.Rules, streamRule)
	case *gatewayv1.UDPRoute:
		route.Rules = convert(r.Spec.Rules, streamRule)
	}
	route.Hostnames = convert(hostnames, func(h gatewayv1.Hostname) string { return string(h) })
	for i := range route.Rules {
		rule := &route.Rules[i]
		if len(rule.Matches) == 0 && !route.IsStream() {
			rule.Matches = []Match{{}}
		}
		if len(rule.Backends) == 1 { // With one backend, its filters apply to all of the rule's requests.
			rule.Filters = slices.Concat(rule.Filters, rule.Backends[0].Filters)
			rule.Backends = []gatewayv1.HTTPBackendRef{{BackendRef: rule.Backends[0].BackendRef}}
		}
	}
	return route
}

func httpRule(r gatewayv1.HTTPRouteRule) Rule {
	return Rule{
		Name:    string(value(r.Name)),
		Matches: convert(r.Matches, func(m gatewayv1.HTTPRouteMatch) Match { return Match{HTTPRouteMatch: m} }),
		Filters: r.Filters, Backends: r.BackendRefs, Timeouts: value(r.Timeouts), Retry: r.Retry, Sessions: r.SessionPersistence,
	}
}

func grpcRule(r gatewayv1.GRPCRouteRule) Rule {
	return Rule{
		Name: string(value(r.Name)), Matches: convert(r.Matches, grpcMatch), Filters: convert(r.Filters, grpcFilter),
		Sessions: r.SessionPersistence,
		Backends: convert(r.BackendRefs, func(b gatewayv1.GRPCBackendRef) gatewayv1.HTTPBackendRef {
			return gatewayv1.HTTPBackendRef{BackendRef: b.BackendRef, Filters: convert(b.Filters, grpcFilter)}
		}),
	}
}

func streamRule[R gatewayv1.TLSRouteRule | gatewayv1.TCPRouteRule | gatewayv1.UDPRouteRule](rule R) Rule {
	r := gatewayv1.TCPRouteRule(rule)
	return Rule{
		Name: string(value(r.Name)),
		Backends: convert(r.BackendRefs, func(b gatewayv1.BackendRef) gatewayv1.HTTPBackendRef {
			return gatewayv1.HTTPBackendRef{BackendRef: b}
		}),
	}
}

func grpcFilter(f gatewayv1.GRPCRouteFilter) gatewayv1.HTTPRouteFilter {
	return gatewayv1.HTTPRouteFilter{
		Type:                  gatewayv1.HTTPRouteFilterType(f.Type),
		RequestHeaderModifier: f.RequestHeaderModifier, ResponseHeaderModifier: f.ResponseHeaderModifier,
		RequestMirror: f.RequestMirror, ExtensionRef: f.ExtensionRef,
	}
}

// grpcMatch matches a call by its path, which is /service/method.
func grpcMatch(m gatewayv1.GRPCRouteMatch) Match {
	call := value(m.Method)
	service, method := value(call.Service), value(call.Method)
	kind, path := gatewayv1.PathMatchRegularExpression, ""
	switch {
	case value(call.Type) == gatewayv1.GRPCMethodMatchRegularExpression:
		path = "/(?:" + cmp.Or(service, "[^/]+") + ")/(?:" + cmp.Or(method, "[^/]+") + ")$"
	case method == "":
		kind, path = gatewayv1.PathMatchPathPrefix, "/"+service
	case service == "":
		path = "/[^/]+/" + regexp.QuoteMeta(method) + "$"
	default:
		kind, path = gatewayv1.PathMatchExact, "/"+service+"/"+method
	}
	inAnyService := service == "" && method != "" && value(call.Type) != gatewayv1.GRPCMethodMatchRegularExpression
	return Match{GRPCService: service, GRPCMethod: method, InAnyService: inAnyService, HTTPRouteMatch: gatewayv1.HTTPRouteMatch{
		Path: &gatewayv1.HTTPPathMatch{Type: &kind, Value: &path},
		Headers: convert(m.Headers, func(h gatewayv1.GRPCHeaderMatch) gatewayv1.HTTPHeaderMatch {
			return gatewayv1.HTTPHeaderMatch{
				Type: (*gatewayv1.HeaderMatchType)(h.Type), Name: gatewayv1.HTTPHeaderName(h.Name), Value: h.Value,
			}
		}),
	}}
}

func convert[From, To any](items []From, to func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = to(item)
	}
	return converted
}
