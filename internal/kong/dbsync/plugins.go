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
	unwritten := where(p.unmet(entity.Plugin), func(w *wanted) bool { return w.Role == entity.Guard })
	meets := newNeighbourhood(p, unwritten)
	p.save(ctx, where(plugins, func(w *wanted) bool { return w.Role == entity.Responder && !meets.has(&w.Entity) }))
}

func disables(w *wanted, have *record) bool {
	return w.Role == entity.Bystander && have != nil && have.Role != entity.Bystander
}

// removePlugins deletes or disables the plugins that no route needs any more, on any node.
// Those of a route, service or consumer that is itself going stay until that is deleted.
func removePlugins(ctx context.Context, p *pass) {
	r := pluginRemoval{pass: p, leaving: leavingRoutes(p)}
	r.replaced = newNeighbourhood(p, where(p.unmet(entity.Plugin), func(w *wanted) bool { return w.Role != entity.Bystander }))
	obsolete := where(p.obsolete[entity.Plugin], func(old *record) bool { return p.isInEffect(old) && r.isDue(old) })

	p.remove(ctx, where(obsolete, func(old *record) bool { return old.Role != entity.Guard }))
	var responders []*wanted
	for _, old := range p.obsolete[entity.Plugin] {
		if old.Role == entity.Responder && p.isInEffect(p.state.get(old.Ref)) {
			responders = append(responders, &wanted{Entity: old.Entity})
		}
	}
	stillGuards := newNeighbourhood(p, responders)
	p.remove(ctx, where(obsolete, func(old *record) bool { return !stillGuards.has(&old.Entity) }))
	p.save(ctx, where(p.pending[entity.Plugin], func(w *wanted) bool {
		have := p.state.get(w.Ref)
		return disables(w, have) && r.isDue(have)
	}))
}

type pluginRemoval struct {
	*pass
	// leaving says by scope since when the oldest route is waiting that is to give up its requests or its service.
	leaving map[entity.Ref]time.Time
	// replaced is where a guard has yet to be written, which may be taking the place of another.
	replaced neighbourhood
}

func (r *pluginRemoval) isDue(plugin *record) bool {
	switch {
	case plugin.Role == entity.Bystander:
		return true
	case r.replaced.has(&plugin.Entity):
		return false
	case plugin.Role == entity.Responder && r.servesClosedRoute(plugin):
		return true
	}
	// Routes that begin to leave later do not count. Or else a global guard would stay for as long as any route changes.
	if r.syncer.due[plugin.Ref].IsZero() {
		due := r.now()
		for _, scope := range scopesOf(&plugin.Entity) {
			if since, isLeft := r.leaving[scope]; isLeft && !since.After(r.syncer.since[plugin.Identity()]) {
				return false
			}
			if scope.Kind != entity.Consumer {
				due = later(due, r.state.recent.departed(scope))
			}
		}
		r.syncer.due[plugin.Ref] = due
	}
	return r.hasCome(r.syncer.due[plugin.Ref])
}

// servesClosedRoute reports whether a plugin would answer for a route that is to have no service.
func (r *pluginRemoval) servesClosedRoute(plugin *record) bool {
	isClosed := func(route *wanted) bool { return route != nil && route.Links.Service == "" }
	if scopesOf(&plugin.Entity)[0] == global {
		return slices.ContainsFunc(r.goal.entities[entity.Route], isClosed)
	}
	return isClosed(r.goal.byRef[entity.Ref{Kind: entity.Route, ID: plugin.Links.Route}])
}

func leavingRoutes(p *pass) map[entity.Ref]time.Time {
	leaving := map[entity.Ref]time.Time{}
	add := func(route *record, since time.Time) {
		for _, scope := range scopesOver(&route.Entity) {
			leaving[scope] = earlier(leaving[scope], since)
		}
	}
	for _, old := range p.obsolete[entity.Route] {
		if route := p.state.get(old.Ref); route.isLive() {
			add(route, p.syncer.since[old.Identity()])
		}
	}
	for _, w := range p.pending[entity.Route] {
		if route := p.state.get(w.Ref); route.isLive() && leaves(&route.Entity, &w.Entity) {
			add(route, p.syncer.since[w.Identity()])
		}
	}
	return leaving
}

// neighbourhood is the scopes that share a route with one of some plugins.
type neighbourhood struct {
	pass *pass
	// scopes are the plugins' own, and services those of the routes among them.
	scopes, services map[entity.Ref]bool
}

func newNeighbourhood(p *pass, plugins []*wanted) neighbourhood {
	n := neighbourhood{pass: p, scopes: map[entity.Ref]bool{}, services: map[entity.Ref]bool{}}
	for _, plugin := range plugins {
		for _, scope := range scopesOf(&plugin.Entity) {
			if route := p.state.get(scope); scope.Kind == entity.Route && route == nil || scope.Kind == entity.Consumer {
				continue // Nothing can be served by a route that is not there.
			}
			n.scopes[scope], n.services[n.serviceOf(scope)] = true, true
		}
	}
	return n
}

// serviceOf returns the service that a scope has in Kong. Its ID is empty unless the scope is a route that has one.
func (n neighbourhood) serviceOf(scope entity.Ref) entity.Ref {
	if route := n.pass.state.get(scope); route != nil && scope.Kind == entity.Route {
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
		route := p.state.get(entity.Ref{Kind: entity.Route, ID: old.Links.Route})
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
		if len(c.pass.goal.guards[scope]) > 0 {
			at = later(at, c.pass.state.recent.inherited)
		}
	}
	return c.pass.hasCome(at)
}
