package transition

import (
	"net/http"
	"slices"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
)

// No service or route of a config has such a name: a tilde there is followed by a number, a hash or "copy-".
const (
	parkingPrefix = "refgate~parked-"
	aliasSuffix   = "~next"
)

var closedAnswer = gokong.Configuration{
	"status_code": http.StatusServiceUnavailable,
	"message":     "Service Unavailable: this route is closed while its guards are loaded",
}

// unusedAlias allows for a Kong that was left in the middle of an earlier detour.
func unusedAlias(name string, before routeTable) string {
	alias := Alias(name)
	for before.has(alias) {
		alias = Alias(alias)
	}
	return alias
}

// park adds routes to a config on a disabled service, which keeps them out of Kong's router.
// Each gets its guards as its own, since those outrank what the config has on a service or globally.
func park(serves declarative.Config, exposed []exposure) Step {
	config := serves
	config.Services, config.Plugins = slices.Clone(serves.Services), slices.Clone(serves.Plugins)
	parking := map[string]*declarative.Service{}
	for _, e := range exposed {
		protocol := parkingProtocol(e.route)
		if parking[protocol] == nil {
			parking[protocol] = &declarative.Service{Service: gokong.Service{
				Name: new(parkingPrefix + protocol), Protocol: &protocol, Host: new("parked.invalid"), Enabled: new(false),
			}}
			config.Services = append(config.Services, parking[protocol])
		}
		parking[protocol].Routes = append(parking[protocol].Routes, e.route)
		for _, guard := range e.lacks {
			config.Plugins = append(config.Plugins, bindTo(*e.route.Name, guard))
		}
	}
	return Step{Config: config, Serves: serves}
}

// parkingProtocol returns one of the route's own subsystem. A service of the other counts as none, disabled or not.
func parkingProtocol(route *gokong.Route) string {
	if slices.ContainsFunc(route.Protocols, func(protocol *string) bool { return model.IsStreamProtocol(*protocol) }) {
		return model.ProtocolTCP
	}
	return model.ProtocolHTTP
}

// renameRoutes returns a config in which some routes have other names and IDs, and keep their plugins.
func renameRoutes(config declarative.Config, names map[string]string) declarative.Config {
	rename := func(routes []*gokong.Route) []*gokong.Route {
		routes = slices.Clone(routes)
		for i, route := range routes {
			if name, ok := names[*route.Name]; ok {
				routes[i] = renamed(route, name)
			}
		}
		return routes
	}
	config = editRoutes(config, rename)
	config.Plugins = slices.Clone(config.Plugins)
	for i, plugin := range config.Plugins {
		if name, ok := names[plugin.Route]; ok {
			config.Plugins[i] = bindTo(name, plugin)
		}
	}
	return config
}

// closeRoutes returns a config in which some routes have other names and IDs, and answer 503 in place of their services and plugins.
func closeRoutes(config declarative.Config, names map[string]string) declarative.Config {
	var closed []*gokong.Route
	takeOut := func(routes []*gokong.Route) (kept []*gokong.Route) {
		for _, route := range routes {
			if name, ok := names[*route.Name]; ok {
				closed = append(closed, renamed(route, name))
			} else {
				kept = append(kept, route)
			}
		}
		return kept
	}
	config = editRoutes(config, takeOut)
	config.Routes = append(config.Routes, closed...)
	config.Plugins = slices.DeleteFunc(slices.Clone(config.Plugins), func(p *declarative.Plugin) bool { return names[p.Route] != "" })
	for _, route := range closed {
		config.Plugins = append(config.Plugins, &declarative.Plugin{Route: *route.Name, Guard: true, Plugin: gokong.Plugin{
			ID: kong.PluginIDs.For(*route.Name), Name: new(model.RequestTermination), Config: closedAnswer,
		}})
	}
	return config
}

// editRoutes returns a config in which each list of routes is what edit returns for it.
func editRoutes(config declarative.Config, edit func([]*gokong.Route) []*gokong.Route) declarative.Config {
	config.Routes, config.Services = edit(config.Routes), slices.Clone(config.Services)
	for i, service := range config.Services {
		edited := *service
		edited.Routes = edit(service.Routes)
		config.Services[i] = &edited
	}
	return config
}

func renamed(route *gokong.Route, name string) *gokong.Route {
	alias := *route
	alias.ID, alias.Name = kong.RouteIDs.For(name), &name
	return &alias
}

// bindTo returns a copy of a plugin for one route. It can be in one config with the original.
func bindTo(route string, plugin *declarative.Plugin) *declarative.Plugin {
	bound := *plugin
	bound.ID, bound.InstanceName = kong.PluginIDs.For(*plugin.ID+"/"+route), nil
	bound.Route, bound.Service = route, ""
	return &bound
}
