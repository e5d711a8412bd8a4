// Package transition takes a Kong from one config to the next without a moment in which a route lacks its guards.
//
// Under two of its routers, Kong changes the live router in place, and only then builds the new table of plugins. It takes
// requests all the while, and serves those for a new route with the plugins that the old config had under that route's ID.
// So the guards go first, in a load of their own: the old config, plus the new route, parked where it gets no traffic.
//
// If the route's ID is in use for other requests, its guards cannot be changed ahead of time. The route then
// makes a detour, and serves under another name while its own is parked.
//
// Where that takes too large a config, the route is closed for the time of one load.
package transition

import (
	"encoding/json"
	"slices"

	"github.com/refgate/refgate/internal/kong/declarative"
)

// maxCopiedBytes limits the copies that parking makes of a service's guards and of global ones, one for each route.
const maxCopiedBytes = 2 << 20

// Step is a config to load on the way.
type Step struct {
	Config declarative.Config
	// Serves is Config without what is parked.
	Serves declarative.Config
}

// Steps returns what a Kong that serves one config must load, in order, before the next. Most changes need no step.
// Kong must be done with each load before it gets another. Neither config is changed.
func Steps(serves, next declarative.Config) []Step {
	if !slices.ContainsFunc(serves.Plugins, isGuard) && !slices.ContainsFunc(next.Plugins, isGuard) {
		return nil
	}
	// New endpoints leave all these as they are, down to their addresses.
	if slices.Equal(serves.Services, next.Services) && slices.Equal(serves.Routes, next.Routes) &&
		slices.Equal(serves.Plugins, next.Plugins) {
		return nil
	}
	before, after := newRouteTable(serves), newRouteTable(next)
	exposed := exposures(before, after)
	if copiedBytes(exposed) > maxCopiedBytes {
		return ClosingSteps(serves, next)
	}
	aliases := map[string]string{}
	for _, e := range exposed {
		if name := *e.route.Name; before.has(name) {
			aliases[name] = unusedAlias(name, before)
		}
	}
	if len(aliases) == 0 {
		return parkIfAny(serves, exposed)
	}
	detour := renameRoutes(next, aliases)
	during := newRouteTable(detour)
	// An alias takes over just the requests of its route, so the routes that keep their names are as safe as they were.
	added := slices.DeleteFunc(exposures(before, during), func(e exposure) bool { return before.has(*e.route.Name) })
	return append(parkIfAny(serves, added), park(detour, exposures(during, after)))
}

// ClosingSteps is Steps with at most one step, in which the exposed routes answer 503. That step
// is the next config and a closed copy of each such route, so no guard is in it twice.
func ClosingSteps(serves, next declarative.Config) []Step {
	before, after := newRouteTable(serves), newRouteTable(next)
	aliases := map[string]string{}
	for _, e := range exposures(before, after) {
		if name := *e.route.Name; len(e.lacks) > 0 {
			aliases[name] = unusedAlias(name, before)
		}
	}
	if len(aliases) == 0 {
		return nil
	}
	closed := closeRoutes(next, aliases)
	return []Step{park(closed, exposures(newRouteTable(closed), after))}
}

func parkIfAny(serves declarative.Config, exposed []exposure) []Step {
	if len(exposed) == 0 {
		return nil
	}
	return []Step{park(serves, exposed)}
}

// copiedBytes counts no further than it takes to pass maxCopiedBytes.
func copiedBytes(exposed []exposure) (total int) {
	for _, e := range exposed {
		for _, guard := range e.lacks {
			if guard.Route == "" && total <= maxCopiedBytes {
				config, _ := json.Marshal(guard.Config) // It is part of a config that has been encoded.
				total += len(config)
			}
		}
	}
	return total
}
