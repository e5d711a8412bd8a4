package dbsync

import (
	"context"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// A worker reads all plugins in one query. So among plugins the order of the writes is enough, and only routes have to wait.

// savePlugins writes all but those that are to be disabled, which is a way of removing them.
func savePlugins(ctx context.Context, p *pass) {
	plugins := where(p.pending[entity.Plugin], func(w *wanted) bool { return !disables(w, p.state.get(w.Ref)) })
	p.save(ctx, where(plugins, func(w *wanted) bool { return w.Role != entity.Responder }))

	// One that answers by itself must not run before the guards that are to precede it.
	meets := newNeighbourhood(p.state, unwrittenPlugins(p, entity.Guard))
	p.save(ctx, where(plugins, func(w *wanted) bool { return w.Role == entity.Responder && !meets.has(&w.Entity) }))
}

func unwrittenPlugins(p *pass, roles ...entity.Role) (plugins []*entity.Entity) {
	for _, w := range p.unmet(entity.Plugin) {
		if slices.Contains(roles, w.Role) {
			plugins = append(plugins, &w.Entity)
		}
	}
	return plugins
}

func disables(w *wanted, have *record) bool {
	return w.Role == entity.Bystander && have != nil && have.Role != entity.Bystander
}

// neighbourhood is the scopes that share a route with one of some plugins.
type neighbourhood struct {
	state *state
	// scopes are the plugins' own, and services those of the routes among them.
	scopes, services map[entity.Ref]bool
}

func newNeighbourhood(s *state, plugins []*entity.Entity) neighbourhood {
	n := neighbourhood{state: s, scopes: map[entity.Ref]bool{}, services: map[entity.Ref]bool{}}
	for _, plugin := range plugins {
		for _, scope := range scopesOf(plugin) {
			if route := s.get(scope); scope.Kind == entity.Route && route == nil || scope.Kind == entity.Consumer {
				continue // Nothing can be served by a route that is not there.
			}
			n.scopes[scope], n.services[n.serviceOf(scope)] = true, true
		}
	}
	return n
}

// serviceOf returns the service that a scope has in Kong. Its ID is empty unless the scope is a route that has one.
func (n neighbourhood) serviceOf(scope entity.Ref) entity.Ref {
	if route := n.state.get(scope); route != nil && scope.Kind == entity.Route {
		return serviceRef(route.Links.Service)
	}
	return serviceRef("")
}

func (n neighbourhood) has(plugin *entity.Entity) bool {
	return len(n.scopes) > 0 && (n.scopes[global] || slices.ContainsFunc(scopesOf(plugin), func(scope entity.Ref) bool {
		return scope == global || n.scopes[scope] || n.services[scope] || n.scopes[n.serviceOf(scope)]
	}))
}

// guardCheck tells whether every node has the guards of a scope.
type guardCheck struct {
	pass *pass
	// unwritten are the scopes that lack a guard, or have one too many.
	unwritten map[entity.Ref]bool
}

func newGuardCheck(p *pass) guardCheck {
	c := guardCheck{pass: p, unwritten: map[entity.Ref]bool{}}
	for _, w := range p.unmet(entity.Plugin) {
		for _, scope := range scopesOf(&w.Entity) {
			c.unwritten[scope] = c.unwritten[scope] || w.Role != entity.Bystander
		}
	}
	for _, old := range p.obsolete[entity.Plugin] {
		// On a route that serves, that is only late. On a parked one it would meet requests that it was never meant for.
		route := p.state.get(routeRef(old.Links.Route))
		if route != nil && !route.isLive() && old.Role != entity.Bystander && p.state.get(old.Ref) != nil {
			c.unwritten[route.Ref] = true
		}
	}
	return c
}

func (c guardCheck) haveSettled(scopes ...entity.Ref) bool {
	var at time.Time
	for _, scope := range scopes {
		if c.unwritten[scope] {
			return false
		}
		at = later(at, c.pass.state.recent.guards[scope])
		// The last leader may just have written a guard, or deleted one from a route that is parked.
		if route := c.pass.state.get(scope); len(c.pass.goal.guards[scope]) > 0 || route != nil && route.Match != nil && !route.isLive() {
			at = later(at, c.pass.state.recent.inherited)
		}
	}
	return c.pass.hasCome(at)
}
