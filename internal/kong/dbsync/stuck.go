package dbsync

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/kong/entity"
)

// This file has what follows when an entity cannot be written, and the config has it all the same.

// isStuck reports whether an entity will not be written until someone acts, for its own sake or that of a parent.
func (p *pass) isStuck(w *wanted) bool {
	if len(p.syncer.troubles.byEntity) == 0 {
		return false
	}
	parents := w.Parents()
	if upstream := p.goal.byName[entity.Ref{Kind: entity.Upstream, ID: w.Links.Host}]; upstream != nil {
		parents = append(parents, upstream.Ref)
	}
	return p.syncer.troubles.isStuck(&w.Entity) || slices.ContainsFunc(parents, p.isMissing)
}

// isMissing reports whether Kong has no version at all of a wanted entity, and will not get one.
func (p *pass) isMissing(ref entity.Ref) bool {
	w := p.goal.byRef[ref]
	return w != nil && p.state.get(ref) == nil && p.isStuck(w)
}

// closeUnguardable changes the goal so that no route is served without a guard that is missing, and reports whether it did.
func (p *pass) closeUnguardable() bool {
	if len(p.syncer.troubles.byEntity) == 0 {
		return false
	}
	lacksGuard := map[entity.Ref]bool{}
	for _, w := range p.pending[entity.Plugin] {
		if w.Role != entity.Bystander && !p.syncer.opts.FailOpen && p.syncer.troubles.isStuck(&w.Entity) && p.state.get(w.Ref) == nil {
			for _, scope := range scopesOf(&w.Entity) {
				lacksGuard[scope] = true
			}
		}
	}
	for _, route := range p.goal.entities[entity.Route] {
		isUnguarded := slices.ContainsFunc(scopesOver(&route.Entity), func(scope entity.Ref) bool { return lacksGuard[scope] })
		if isUnguarded || p.isMissing(serviceRef(route.Links.Service)) {
			route.Links.Service = ""
			p.closed = append(p.closed, route)
		}
	}
	p.goal.dropResponders(p.closed, p.syncer.troubles.isStuck)
	return len(p.closed) > 0
}

// dropResponders takes from some routes the plugins that would answer in place of their services. One that is stuck is harmless.
func (g *goal) dropResponders(routes []*wanted, isStuck func(*entity.Entity) bool) {
	for _, route := range routes {
		g.guards[route.Ref] = slices.DeleteFunc(g.guards[route.Ref], func(w *wanted) bool {
			if w.Role == entity.Responder && !isStuck(&w.Entity) {
				delete(g.byRef, w.Ref)
			}
			return g.byRef[w.Ref] == nil
		})
	}
	g.entities[entity.Plugin] = slices.DeleteFunc(g.entities[entity.Plugin], func(w *wanted) bool { return g.byRef[w.Ref] == nil })
}

func (p *pass) obstacles() (obstacles []Obstacle) {
	for _, tr := range p.syncer.troubles.byEntity {
		if tr.isStuck {
			obstacles = append(obstacles, Obstacle{tr.source, tr.cause})
		}
	}
	for _, route := range p.closed {
		message := fmt.Sprintf("%s is closed: its service or one of its guards cannot be written to Kong's database", route)
		obstacles = append(obstacles, Obstacle{route.Source, message})
	}
	slices.SortFunc(obstacles, func(a, b Obstacle) int { return cmp.Or(a.Source.Compare(b.Source), cmp.Compare(a.Message, b.Message)) })
	return slices.Compact(obstacles)
}
