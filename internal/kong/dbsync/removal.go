package dbsync

import (
	"context"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/kong/entity"
)

// removePlugins deletes or disables the plugins that no request needs any more, on any node.
// Those of a route, service or consumer that is itself going stay until that is deleted.
func removePlugins(ctx context.Context, p *pass) {
	r := newPluginRemoval(p)
	due := where(p.obsolete[entity.Plugin], func(old *record) bool { return p.isInEffect(old) && r.isDue(old, &old.Entity) })
	p.remove(ctx, where(due, func(old *record) bool { return old.Role != entity.Guard }))

	// A guard outlasts the responders that it has preceded.
	var responders []*entity.Entity
	for _, old := range p.obsolete[entity.Plugin] {
		if old.Role == entity.Responder && p.isInEffect(p.state.get(old.Ref)) {
			responders = append(responders, &old.Entity)
		}
	}
	precedesResponder := newNeighbourhood(p.state, responders)
	p.remove(ctx, where(due, func(old *record) bool { return !precedesResponder.has(&old.Entity) }))
	p.save(ctx, where(p.pending[entity.Plugin], func(w *wanted) bool {
		have := p.state.get(w.Ref)
		return disables(w, have) && r.isDue(have, &w.Entity)
	}))
}

// pluginRemoval tells when a plugin may go.
type pluginRemoval struct {
	*pass
	// leaving says by scope since when the oldest route is waiting that is to give up its requests or its service.
	leaving map[entity.Ref]time.Time
	// coming has the routes that are waiting to take requests. Until they do, those are served by others, and need their guards.
	coming hostSet
	// replaced is where a guard has yet to be written, which may be taking the place of another.
	replaced neighbourhood
}

func newPluginRemoval(p *pass) *pluginRemoval {
	r := &pluginRemoval{pass: p, leaving: map[entity.Ref]time.Time{}, coming: hostSet{}}
	r.replaced = newNeighbourhood(p.state, unwrittenPlugins(p, entity.Guard, entity.Responder))
	leave := func(route *record, since time.Time) {
		for _, scope := range scopesOver(&route.Entity) {
			r.leaving[scope] = deadline.Earlier(r.leaving[scope], since)
		}
	}
	for _, old := range p.obsolete[entity.Route] {
		if route := p.state.get(old.Ref); route.isLive() {
			leave(route, p.since(&old.Entity))
		}
	}
	for _, w := range p.pending[entity.Route] {
		route := p.state.get(w.Ref)
		if route.isLive() && leaves(&route.Entity, &w.Entity) {
			leave(route, p.since(&w.Entity))
		}
		if (!route.isLive() || route.Match.Digest != w.Match.Digest) && !p.isStuck(w) {
			r.coming.add(w.Match.Hosts, w.Source.Namespace, p.since(&w.Entity))
		}
	}
	return r
}

// isDue reports whether a plugin may go. The backlog has that under the given entity.
func (r *pluginRemoval) isDue(plugin *record, inBacklog *entity.Entity) bool {
	removal, scope := r.syncer.backlog.of(inBacklog), scopesOf(&plugin.Entity)[0]
	switch {
	case plugin.Role == entity.Bystander:
		return true
	case r.replaced.has(&plugin.Entity):
		return false
	case scope.Kind == entity.Consumer, plugin.Role == entity.Responder && r.servesClosedRoute(plugin):
		return true
	case scope == global:
		return r.isDueEverywhere(removal)
	}
	if _, isBeingLeft := r.leaving[scope]; isBeingLeft || !r.hasCome(r.state.recent.departed(scope)) {
		return false
	}
	routes := r.state.childrenOf(scope, entity.Route)
	if scope.Kind == entity.Route {
		routes = []*record{r.state.get(scope)}
	}
	return !slices.ContainsFunc(routes, func(route *record) bool { return route.isLive() && r.servesForAnother(route, removal) })
}

// servesForAnother reports whether a route may have requests, on some node, that are meant for one which is coming.
func (r *pluginRemoval) servesForAnother(route *record, removal *chore) bool {
	hosts := route.Match.Hosts
	if oldest := r.coming.oldest(hosts, route.Source.Namespace); !oldest.IsZero() && !oldest.After(removal.since) {
		return true
	}
	if r.hasCome(removal.since.Add(patience * r.syncer.opts.Settle)) {
		return false
	}
	return r.coming.overlaps(hosts) || !r.hasCome(r.state.recent.arrived(hosts))
}

// isDueEverywhere is for a global guard. It waits only for the routes that were changing when
// it became obsolete, or it would stay for as long as any route in the cluster changes.
func (r *pluginRemoval) isDueEverywhere(removal *chore) bool {
	if oldest := deadline.Earlier(r.leaving[global], r.coming.oldest(nil, anyNamespace)); !oldest.IsZero() && !oldest.After(removal.since) {
		return false
	}
	if removal.due.IsZero() {
		removal.due = later(r.state.recent.departed(global), r.state.recent.arrived(nil))
	}
	return r.hasCome(removal.due)
}

// servesClosedRoute reports whether a plugin would answer for a route that is to have no service.
func (r *pluginRemoval) servesClosedRoute(plugin *record) bool {
	isClosed := func(route *wanted) bool { return route != nil && route.Links.Service == "" }
	if scopesOf(&plugin.Entity)[0] == global {
		return slices.ContainsFunc(r.goal.entities[entity.Route], isClosed)
	}
	return isClosed(r.goal.byRef[routeRef(plugin.Links.Route)])
}
