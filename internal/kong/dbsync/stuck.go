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

// closeUnguardable changes the goal so that nothing is served without a guard or a TLS that is stuck, and reports whether it did.
func (p *pass) closeUnguardable() bool {
	if len(p.syncer.troubles.byEntity) == 0 {
		return false
	}
	lacking := scopesLacking(p)
	for _, route := range p.goal.entities[entity.Route] {
		if slices.ContainsFunc(scopesOver(&route.Entity), func(scope entity.Ref) bool { return lacking[scope] }) {
			route.Links.Service = ""
			p.closed[route.Ref] = true
		}
	}
	p.withheld = where(p.goal.entities[entity.Consumer], func(consumer *wanted) bool { return lacking[consumer.Ref] })

	// A responder would answer in place of the service. One that is stuck is harmless, and has to go on being tried.
	p.goal.drop(entity.Plugin, func(w *wanted) bool {
		return w.Role == entity.Responder && p.closed[routeRef(w.Links.Route)] && !p.isStuck(w)
	})
	for _, kind := range entity.Credentials {
		p.goal.drop(kind, func(w *wanted) bool { return lacking[consumerOf(&w.Entity)] })
	}
	return len(p.closed)+len(p.withheld) > 0
}

// scopesLacking returns the routes, services and consumers that must not be used as Kong has them, and global if nothing must.
func scopesLacking(p *pass) map[entity.Ref]bool {
	lacking := map[entity.Ref]bool{}
	for _, w := range p.pending[entity.Plugin] {
		have := p.state.get(w.Ref)
		isAbsent := have == nil || have.Role == entity.Bystander // An earlier version will do.
		if w.Role != entity.Bystander && isAbsent && p.syncer.troubles.isStuck(&w.Entity) && !p.syncer.opts.FailOpen {
			lacking[scopesOf(&w.Entity)[0]] = true
		}
	}
	for _, w := range p.pending[entity.Service] {
		if have := p.state.get(w.Ref); p.isStuck(w) && (have == nil || !w.ConnectsLike(&have.Entity)) {
			lacking[w.Ref] = true
		}
	}
	for _, w := range p.pending[entity.ACL] {
		if p.goal.deniesGroups && p.syncer.troubles.isStuck(&w.Entity) {
			lacking[consumerOf(&w.Entity)] = true
		}
	}
	return lacking
}

func (p *pass) obstacles() (obstacles []Obstacle) {
	for _, tr := range p.syncer.troubles.byEntity {
		if tr.isStuck {
			obstacles = append(obstacles, Obstacle{tr.source, tr.cause})
		}
	}
	for ref := range p.closed {
		route := p.goal.byRef[ref]
		message := fmt.Sprintf("%s is closed: its service or one of its guards cannot be written to Kong's database", route)
		obstacles = append(obstacles, Obstacle{route.Source, message})
	}
	for _, consumer := range p.withheld {
		const message = "it is withheld: one of its guards or groups cannot be written to Kong's database"
		obstacles = append(obstacles, Obstacle{consumer.Source, message})
	}
	slices.SortFunc(obstacles, func(a, b Obstacle) int { return cmp.Or(a.Source.Compare(b.Source), cmp.Compare(a.Message, b.Message)) })
	return slices.Compact(obstacles)
}
