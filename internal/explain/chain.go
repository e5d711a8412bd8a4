package explain

import (
	"cmp"
	"math"
	"slices"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// scope is what a plugin is bound to. Of the plugins of one type, Kong runs the one with the first scope.
type scope int

const (
	routeAndConsumer scope = iota
	serviceAndConsumer
	consumerScope
	routeScope
	serviceScope
	globalScope
)

func (s scope) String() string {
	return [...]string{"route", "service", "consumer", "route", "service", "global"}[s]
}

// link is a plugin in a chain.
type link struct {
	*model.Plugin
	scope scope
	// consumers, if there are any, are the only ones that it runs for.
	consumers []object.ID
	// skipped says why it does not run. It is empty if it does.
	skipped string
}

// chain is the plugins of a route, in running order. The custom ones, whose place is not known, are last.
type chain []link

// chainOf returns the plugins that are bound to a route, its backend, a consumer or everything. With no route, it has the global ones.
func (in Input) chainOf(route *model.Route) (c chain) {
	type origin struct {
		owner      object.ID
		pluginType string
		scope      scope
	}
	indexOf := map[origin]int{}
	for _, instance := range in.Model.Plugins {
		at, applies := scopeOf(instance, route)
		if !applies {
			continue
		}
		key := origin{instance.Plugin.Owner.ID, instance.Plugin.Type, at}
		if _, seen := indexOf[key]; !seen {
			indexOf[key] = len(c)
			c = append(c, link{Plugin: instance.Plugin, scope: at})
		}
		if l := &c[indexOf[key]]; instance.Consumer != nil {
			l.consumers = append(l.consumers, instance.Consumer.Owner.ID)
		}
	}
	slices.SortStableFunc(c, func(a, b link) int {
		return cmp.Or(cmp.Compare(b.place(), a.place()), cmp.Compare(a.Type, b.Type), cmp.Compare(a.scope, b.scope))
	})
	c.markSkipped()
	return c
}

func scopeOf(instance model.PluginInstance, route *model.Route) (at scope, applies bool) {
	forEveryone, forConsumer := globalScope, consumerScope
	switch {
	case route == nil:
		applies = instance.Route == "" && instance.Backend == "" && instance.Consumer == nil
	case instance.Route != "":
		forEveryone, forConsumer, applies = routeScope, routeAndConsumer, instance.Route == route.Name
	case instance.Backend != "":
		forEveryone, forConsumer = serviceScope, serviceAndConsumer
		applies = !route.Closed && route.Backend != nil && instance.Backend == route.Backend.Name
	default:
		applies = true
	}
	if instance.Consumer != nil {
		return forConsumer, applies
	}
	return forEveryone, applies
}

func (c chain) markSkipped() {
	running := map[string]link{}
	findsConsumer := false
	for i := range c {
		l := &c[i]
		first, displaced := running[l.Type]
		switch {
		case l.Disabled:
			l.skipped = "it is disabled"
		case len(l.Protocols) > 0 && !slices.ContainsFunc(l.Protocols, func(p string) bool { return !model.IsStreamProtocol(p) }):
			l.skipped = "its protocols are for streams only"
		case displaced:
			l.skipped = "the " + first.scope.String() + "'s " + l.Type + " takes its place"
		case l.consumers == nil:
			running[l.Type] = *l
			findsConsumer = findsConsumer || l.Authenticates() || l.runsOwnCode()
		}
	}
	for i := range c {
		if l := &c[i]; l.consumers != nil && l.skipped == "" && !findsConsumer {
			l.skipped = "no plugin here identifies a consumer"
		}
	}
}

// running returns the plugins that run, for everyone or for some consumers.
func (c chain) running() chain {
	return slices.DeleteFunc(slices.Clone(c), func(l link) bool { return l.skipped != "" })
}

func (l link) place() int {
	if priority, bundled := kong.PluginPriority(l.Type); bundled {
		return priority
	}
	return math.MinInt
}

func (l link) isCustom() bool { return l.place() == math.MinInt }

// runsOwnCode reports whether the plugin can do anything to a request, in any phase.
func (l link) runsOwnCode() bool {
	return l.isCustom() || l.Type == "pre-function" || l.Type == "post-function"
}

func (l link) isGenerated() bool { return l.Owner.ID == object.ID{} }

func (l link) String() string {
	if l.isGenerated() {
		return "the generated " + l.Type
	}
	return l.Type + " (" + l.Owner.String() + ")"
}
