package routing

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// guards compares the plugins that two routes run.
type guards struct{ globals []*model.Plugin }

// lacking returns the type of a guard that the victim names and the taker does not, or "". One that restricts access comes first.
func (g guards) lacking(taker, victim *entry) (pluginType string) {
	if !hasPlugins(victim.route) || isClosed(taker.route) {
		return ""
	}
	own := append(pluginsOf(taker.route), g.globals...)
	for _, p := range pluginsOf(victim.route) {
		switch {
		case !p.IsGuard(), slices.ContainsFunc(own, func(other *model.Plugin) bool { return standsInFor(other, p) }):
		case p.RestrictsAccess():
			return p.Type
		case pluginType == "":
			pluginType = cmp.Or(p.Type, "missing plugin")
		}
	}
	return pluginType
}

// standsInFor reports whether one plugin does the job of another. Two lists of who may enter are alike only if they are equal.
func standsInFor(p, guard *model.Plugin) bool {
	isList := guard.RestrictsAccess() && !guard.Authenticates()
	return p.IsGuard() && p.Type == guard.Type && (!isList || reflect.DeepEqual(p.Config, guard.Config))
}

// bypassed is lacking, except where the taker looks like an exception that its author means to make.
func (g guards) bypassed(taker, victim *entry, patterns *Memo) string {
	if isException(taker, victim) || taker.isChallenge {
		return ""
	}
	guard := g.lacking(taker, victim)
	if guard == "" {
		return ""
	}
	// Besides a longer path, these can name a small part of the victim.
	namesAPart := taker.kind == model.ExactPath || taker.kind == model.GRPCMethodPath || victim.isPattern()
	hasSamePath := taker.stem == victim.stem && taker.isPattern() == victim.isPattern() && patterns.covers(victim, taker)
	var isMeant bool
	switch {
	case namesAPart && patterns.covers(victim, taker) && !patterns.covers(taker, victim):
		isMeant = true
	case layerOf(taker.host.name) > layerOf(victim.host.name): // A host of its own is another site, unless the backend is the same.
		isMeant = !haveOneBackend(taker, victim)
	case hasSamePath && taker.sharesNamespaceWith(victim):
		// Leaving a method open is common. A header is for the client to choose, so the taker should check who that is.
		fields := func(e *entry) int { return len(e.conditions.Headers) + len(e.conditions.Query) }
		isMeant = fields(taker) <= fields(victim) || restrictsAccess(taker.route) || !restrictsAccess(victim.route)
	}
	if isMeant {
		return ""
	}
	return guard
}

func haveOneBackend(a, b *entry) bool {
	return a.route.Backend != nil && a.route.Backend == b.route.Backend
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
