package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// guards compares the plugins that two routes run.
type guards struct{ globals []*model.Plugin }

// lacking returns the type of a guard that the victim runs and the taker does not, or "". One that restricts access comes first.
func (g guards) lacking(taker, victim *entry) (pluginType string) {
	if !hasPlugins(victim.route) || isClosed(taker.route) {
		return ""
	}
	own := append(pluginsOf(taker.route), g.globals...)
	for _, p := range pluginsOf(victim.route) {
		isAlike := func(other *model.Plugin) bool { return other.IsGuard() && other.Type == p.Type }
		if !p.IsGuard() || p.Type == "" || slices.ContainsFunc(own, isAlike) {
			continue
		}
		if p.RestrictsAccess() {
			return p.Type
		}
		if pluginType == "" {
			pluginType = p.Type
		}
	}
	return pluginType
}

// bypassed is lacking, except where the taker looks like an exception that its author means to make.
func (g guards) bypassed(taker, victim *entry, patterns *Memo) string {
	guard := g.lacking(taker, victim)
	if guard == "" {
		return ""
	}
	isWithin := patterns.covers(victim.path, taker.path) ||
		taker.isPattern() && victim.path.Covers(model.Path{Kind: model.BytePath, Value: taker.stem})
	isNarrower := isWithin && !patterns.covers(taker.path, victim.path)
	var isMeant bool
	switch {
	case isNarrower:
		isMeant = true
	case layerOf(taker.host.name) > layerOf(victim.host.name): // A host of its own is another site, unless the backend is the same.
		isMeant = taker.route.Backend == nil || taker.route.Backend != victim.route.Backend
	case isWithin && taker.sharesNamespaceWith(victim):
		// Leaving a method open is common. A header is for the client to choose, so the taker should check who that is.
		fields := func(e *entry) int { return len(e.conditions.Headers) + len(e.conditions.Query) }
		isMeant = fields(taker) <= fields(victim) || restrictsAccess(taker.route) || !restrictsAccess(victim.route)
	}
	if isMeant {
		return ""
	}
	return guard
}

func hasPlugins(r *route) bool {
	return len(r.Plugins) > 0 || r.Backend != nil && len(r.Backend.Plugins) > 0
}

// pluginsOf returns those that a route and its backend name.
func pluginsOf(r *route) (plugins []*model.Plugin) {
	refs := r.Plugins
	if r.Backend != nil {
		refs = slices.Concat(refs, r.Backend.Plugins)
	}
	for _, ref := range refs {
		plugins = append(plugins, ref.Plugin)
	}
	return plugins
}

// isClosed reports whether a route is known to serve nothing.
func isClosed(r *route) bool { return r.Closed || r.Backend != nil && r.Backend.Closed != nil }

func restrictsAccess(r *route) bool {
	return slices.ContainsFunc(pluginsOf(r), (*model.Plugin).RestrictsAccess)
}
