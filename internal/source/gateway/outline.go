package gateway

import (
	"fmt"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
)

var oversizedFault = gatewayapi.Faultf(gatewayv1.RouteReasonUnsupportedValue,
	"the route is %v: Kong's config has no room for it", model.ErrOverBudget)

// outline returns what stands in for an oversized route: each match once, for all the hosts that it is alike on.
func (rr ruleReader) outline(route *attachedRoute) (traffic model.Traffic) {
	over := rr.in.Oversized[route.ID]
	if route.IsStream() {
		if over.IsClosed() { // One is held back only if its spec has not changed.
			traffic.Streams = outlineStreams(route, over.Outline)
		}
		return traffic
	}
	flavor, plugins := rr.in.Kong.Flavor, model.PluginRefs(route.owner, route.plan.plugins)
	for _, group := range rr.groupHosts(route) {
		for i := range route.plan.rules {
			rule := &route.plan.rules[i]
			for j := range rule.matches {
				p := placement{hostBinding: group.hostBinding, route: route, rule: rule, match: &rule.matches[j], broken: true}
				p.plugins = plugins
				closed, match := p.toRoute(rr.in.Kong, "", "")
				c := route.plan.conditions(p.match, flavor)
				switch {
				case flavor == kong.Expressions:
					c.ExceptHosts, c.ExceptPorts = p.exceptHosts, p.exceptPorts
				case !slices.ContainsFunc(closed.Protocols, model.UsesTLS):
					c.SNIs = nil // Kong refuses them without TLS.
				}
				match.SetConditions(c)
				match.Hosts, match.Paths[0].Capture = group.hosts, model.NoCapture
				traffic.Routes = append(traffic.Routes, model.NewOutline(route.owner, over.Outline, len(traffic.Routes), *closed.RouteSpec))
			}
		}
	}
	return traffic
}

// hostGroup is the hosts of a route that one route in Kong can match. The binding is that of the first.
type hostGroup struct {
	hostBinding
	hosts []string
}

func (rr ruleReader) groupHosts(route *attachedRoute) (groups []hostGroup) {
	if route.lacksRoom { // Its outline is dropped, and only has to say which routes are broader.
		return []hostGroup{{hostBinding: hostBinding{plain: true, secure: true}, hosts: slices.Concat(route.Hostnames, route.Aliases)}}
	}
	indexes := map[string]int{}
	for _, at := range bindHosts(route.sites, nil, rr.in.Kong) {
		at.exceptPorts = rr.gateways.otherPorts(at.listeners)
		key := fmt.Sprint(at.plain, at.secure, at.exceptHosts, at.exceptPorts, at.host == "", strings.Contains(at.host, "*"))
		i, known := indexes[key]
		if !known {
			i = len(groups)
			indexes[key], groups = i, append(groups, hostGroup{hostBinding: at})
		}
		if at.host != "" {
			groups[i].hosts = append(groups[i].hosts, at.host)
		}
	}
	return groups
}

func outlineStreams(route *attachedRoute, outline model.Outline) []model.StreamClaim {
	claims := joinedClaims(route.sites)
	for i := range claims {
		c := &claims[i]
		c.Owner, c.Name, c.Tags, c.Outline = route.owner, fmt.Sprintf("%s.0.%d", route.plan.prefix, i), route.plan.tags, outline
	}
	return claims
}
