package explain

import (
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// describePlugins returns the plugins of a chain, and then those that the route or its backend names in vain.
func (in Input) describePlugins(winner routing.Candidate, c chain) (plugins []Plugin) {
	var listed []object.ID
	for _, l := range c {
		listed = append(listed, l.Owner.ID)
	}
	for _, l := range c {
		if l.scope == consumerScope && l.skipped != "" {
			continue // It has nothing to do with this route.
		}
		p := Plugin{Type: l.Type, Scope: l.scope.String(), Consumers: asObjects(l.consumers), Skipped: l.skipped}
		if priority, bundled := kong.PluginPriority(l.Type); bundled {
			p.Priority = &priority
		}
		if !l.isGenerated() {
			p.Objects = []Object{Object(l.Owner.ID)}
		}
		for _, ref := range namedOn(winner.Route, l.scope) {
			other := ref.Plugin
			isMergedIn := l.Merged && other.Type == l.Type && other.Err == nil && !other.Disabled
			if isMergedIn && !slices.Contains(listed, other.Owner.ID) {
				p.Objects, listed = append(p.Objects, Object(other.Owner.ID)), append(listed, other.Owner.ID)
			}
		}
		if l.isGenerated() || l.Merged && (l.scope == routeScope || l.scope == routeAndConsumer) {
			p.GeneratedFor = in.originsOf(winner, l.Type)
		}
		plugins = append(plugins, p)
	}

	for _, at := range []scope{routeScope, serviceScope} {
		for _, ref := range namedOn(winner.Route, at) {
			id := ref.Plugin.Owner.ID
			if id == (object.ID{}) {
				id = references.PluginID(ref.Name)
			}
			if !slices.Contains(listed, id) {
				listed = append(listed, id)
				plugins = append(plugins, Plugin{
					Type: ref.Plugin.Type, Scope: at.String(), Objects: []Object{Object(id)}, Skipped: whyUnbound(ref.Plugin, winner.Route),
				})
			}
		}
	}
	return plugins
}

// namedOn returns the references of a route, or those of its backend.
func namedOn(route *model.Route, at scope) []model.PluginRef {
	switch {
	case at == routeScope, at == routeAndConsumer:
		return route.Plugins
	case route.Backend != nil && (at == serviceScope || at == serviceAndConsumer):
		return route.Backend.Plugins
	default:
		return nil
	}
}

func whyUnbound(p *model.Plugin, route *model.Route) string {
	switch {
	case p.Err != nil:
		return p.Err.Error()
	case route.Closed:
		return "the route is closed"
	case p.Disabled:
		return "it is disabled"
	default:
		return "another of its type has its place, or it is only for consumers that are not served"
	}
}

// originsOf says what a route has generated plugins of one type for.
func (in Input) originsOf(winner routing.Candidate, pluginType string) (origins []string) {
	route := winner.Route
	generated := slices.DeleteFunc(slices.Clone(route.Generated), func(g model.GeneratedPlugin) bool { return g.Type != pluginType })
	switch {
	case route.Closed:
		return []string{"the closed route"}
	case len(generated) == 0:
		return nil
	case route.Owner.ID.Kind == object.Ingress:
		return []string{"konghq.com/rewrite"}
	}
	for _, filter := range in.Objects.ruleOf(winner).Filters {
		if slices.ContainsFunc(generated, func(g model.GeneratedPlugin) bool { return mayComeFrom(g, filter.Type) }) {
			origins = append(origins, "the filter "+string(filter.Type))
		}
	}
	if slices.ContainsFunc(generated, func(g model.GeneratedPlugin) bool { return g.Cosmetic }) {
		origins = append(origins, "the hostname of a BackendTLSPolicy")
	}
	if origins == nil {
		return []string{"the route's own answer"}
	}
	return origins
}

func mayComeFrom(g model.GeneratedPlugin, filter gatewayv1.HTTPRouteFilterType) bool {
	editsHeader := func(start string) bool {
		var entries []string
		for verb := range g.Config {
			entries = append(entries, textsAt(g.Config, verb, "headers")...)
		}
		isForHeader := func(entry string) bool { return strings.HasPrefix(entry, start) }
		return g.Type == model.ResponseTransformer && slices.ContainsFunc(entries, isForHeader)
	}
	switch filter {
	case gatewayv1.HTTPRouteFilterRequestHeaderModifier, gatewayv1.HTTPRouteFilterURLRewrite:
		return g.Type == model.RequestTransformer
	case gatewayv1.HTTPRouteFilterResponseHeaderModifier:
		return g.Type == model.ResponseTransformer
	case gatewayv1.HTTPRouteFilterCORS:
		return g.Type == "cors" || editsHeader("Access-Control-")
	case gatewayv1.HTTPRouteFilterRequestRedirect:
		return g.Type == "redirect" || g.Type == model.RequestTermination || editsHeader("Location:")
	default:
		return false
	}
}

func asObjects(ids []object.ID) (all []Object) {
	for _, id := range ids {
		all = append(all, Object(id))
	}
	return all
}
