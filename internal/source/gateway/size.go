package gateway

import (
	"strings"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// This file counts the memory that a route is about to take. The renderer counts its bytes.

const (
	placementMemory = 400
	// entityMemory is for the second entity of a route: unlike those of an Ingress, it is rendered anew for each config.
	entityMemory = 800
	siteMemory   = 100
	// ruleBackendMemory is for a backend in the model, and as a service and an upstream.
	ruleBackendMemory = 1500
)

// planMemory counts the copy of the author's tags that each named rule has.
func planMemory(obj object.Object) model.Size {
	tags := strings.Count(obj.GetAnnotations()[annotations.Tags], ",")
	if tags == 0 {
		return model.Size{}
	}
	lists := 1
	for _, rule := range gatewayapi.RouteOf(obj).Rules {
		lists += min(len(rule.Name), 1)
	}
	return model.Memory(lists * tags * model.NameMemory)
}

// chargeAliases counts each alias on each listener, and reports whether the route may have its sites.
func (r *attachedRoute) chargeAliases(in *source.Reader, forOutline bool) bool {
	size := model.Memory(len(r.Aliases) * len(r.Listeners()) * siteMemory)
	if !forOutline {
		return in.Meter.Charge(r.owner, size)
	}
	return in.Oversized[r.ID].Outline == model.KeptOutline && in.Meter.ChargeOutline(r.owner, size)
}

// memory counts each match on each host.
func (r *attachedRoute) memory(flavor kong.Flavor) (size model.Size) {
	if r.IsStream() {
		perRule := len(r.sites)*model.NameMemory + min(len(r.sites), len(r.Listeners()))*(model.RouteMemory+r.refsMemory())
		return model.Memory(len(r.plan.rules) * perRule)
	}
	hosts := countDistinct(r.hosts)
	for i := range r.plan.rules {
		rule := &r.plan.rules[i]
		routes := len(rule.matches) * min(hosts, 1)
		if flavor == kong.Expressions {
			routes *= hosts * (1 + len(rule.filters.CORS.EchoedMethods()))
		}
		size = size.Plus(matchesMemory(len(rule.matches)*hosts, routes)).Plus(model.Memory(r.refsMemory()))
	}
	return size
}

func (r *attachedRoute) refsMemory() int { return len(r.plan.plugins) * model.RefMemory }

// unplannedMemory is what [attachedRoute.memory] is likely to come to, as far as the object alone tells.
func unplannedMemory(route *gatewayapi.Route, flavor kong.Flavor) (size model.Size) {
	hosts := max(len(route.Hostnames), 1)
	for _, rule := range route.Rules {
		routes := len(rule.Matches)
		if flavor == kong.Expressions {
			routes *= hosts
		}
		size = size.Plus(matchesMemory(len(rule.Matches)*hosts, routes))
	}
	return size
}

func matchesMemory(placements, routes int) model.Size {
	return model.Memory(placements*placementMemory + max(placements, routes)*model.EntryMemory + routes*(model.RouteMemory+entityMemory))
}

func backendMemory(services []backend.Weighted) model.Size {
	size := ruleBackendMemory
	for _, s := range services {
		size += len(s.Service.Plugins) * model.RefMemory
	}
	return model.Memory(size)
}

func countDistinct(hosts []string) int {
	if len(hosts) < 2 {
		return len(hosts)
	}
	distinct := make(map[string]struct{}, len(hosts))
	for _, host := range hosts {
		distinct[host] = struct{}{}
	}
	return len(distinct)
}
