package inspect

import (
	"slices"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// served is what one Ingress or route has in a model.
type served struct {
	closedRoutes, openRoutes int
	// plugins are the KongPlugins and KongClusterPlugins on its open routes, on their backends, or on all.
	plugins map[object.ID]bool
	// cas counts the CAs that the backends of its open routes trust.
	cas int
}

// servedByOwner returns what is served of each object that has a route in Kong.
func (s *Inspection) servedByOwner() map[object.ID]served {
	type scope struct{ route, backend string }
	plugins := map[scope][]object.ID{}
	for _, instance := range s.Model.Plugins {
		isGenerated := instance.Plugin.Owner.ID == object.ID{}
		if !isGenerated && instance.Consumer == nil {
			at := scope{instance.Route, instance.Backend}
			plugins[at] = append(plugins[at], instance.Plugin.Owner.ID)
		}
	}
	pluginsOn := func(route *model.Route) []object.ID {
		running := slices.Concat(plugins[scope{}], plugins[scope{route: route.Name}])
		if route.Backend != nil {
			running = append(running, plugins[scope{backend: route.Backend.Name}]...)
		}
		return running
	}

	byOwner := map[object.ID]served{}
	for _, route := range s.Model.Routes {
		has, seen := byOwner[route.Owner.ID]
		if !seen {
			has.plugins = map[object.ID]bool{}
		}
		if route.Closed {
			has.closedRoutes++
		} else {
			has.openRoutes++
			for _, id := range pluginsOn(route) {
				has.plugins[id] = true
			}
			if route.Backend != nil {
				has.cas += len(route.Backend.TLS.CAs)
			}
		}
		byOwner[route.Owner.ID] = has
	}
	return byOwner
}
