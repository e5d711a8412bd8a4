package dbsync

import (
	"context"
	"slices"

	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// parkNewRoutes creates the routes that have guards of their own, since Kong takes a plugin only for a route that it has.
func parkNewRoutes(ctx context.Context, p *pass) {
	var writes []write
	for _, w := range p.pending[entity.Route] {
		have := p.state.get(w.Ref)
		// One that was retired may have other protocols, which Kong would hold against the new guards.
		isReused := have != nil && !have.isLive() && have.Match.Protocols != w.Match.Protocols
		if (have == nil || isReused) && len(p.goal.guards[w.Ref]) > 0 && !isHarmless(p, w) {
			writes = append(writes, write{verb: saveParked, want: w, have: have})
		}
	}
	p.writer.apply(ctx, writes)
}

// isHarmless reports whether a route serves nothing, whichever of its plugins a node has.
func isHarmless(p *pass, route *wanted) bool {
	mayAnswer := func(guard *wanted) bool { return guard.Name != model.RequestTermination }
	return route.Links.Service == "" && (p.closed[route.Ref] || !slices.ContainsFunc(p.goal.guards[route.Ref], mayAnswer))
}

// switchRoutes writes the routes that are ready, and parks those that are obsolete.
// Only the last call of a pass knows that the others have to wait.
func switchRoutes(ctx context.Context, p *pass, isLast bool) {
	s := routeSwitch{pass: p, guards: newGuardCheck(p), unsettledTargets: map[string]bool{}}
	for _, w := range p.unmet(entity.Target) {
		s.unsettledTargets[w.Links.Upstream] = true
	}
	inPlace, changes := s.sort()
	p.writer.apply(ctx, inPlace)

	free, held := s.holdBack(changes)
	for _, wave := range inSafeOrder(free) {
		var writes []write
		for _, c := range wave {
			if c.want != nil {
				writes = append(writes, write{verb: save, want: c.want, have: p.state.get(c.want.Ref)})
			} else {
				writes = append(writes, write{verb: park, have: c.have})
			}
		}
		if !p.writer.apply(ctx, writes) { // The next pass holds back what overlaps with the one that failed.
			p.wakeAt(p.now())
			return
		}
	}
	if isLast {
		p.writer.apply(ctx, s.revocations(held))
	}
}

type routeSwitch struct {
	*pass
	guards guardCheck
	// unsettledTargets has the IDs of the upstreams that lack a target.
	unsettledTargets map[string]bool
}

// sort returns the writes that send no request elsewhere, and the changes that do.
func (s *routeSwitch) sort() (inPlace []write, changes []*routeChange) {
	for _, w := range s.pending[entity.Route] {
		have := s.state.get(w.Ref)
		switch {
		case s.isMet(w):
		case have.isLive() && have.Match.Digest == w.Match.Digest && (have.Links == w.Links || isHarmless(s.pass, w)):
			inPlace = append(inPlace, write{verb: save, want: w, have: have})
		case s.isStuck(w): // It must hold up no other.
			if s.isReady(w) {
				inPlace = append(inPlace, write{verb: save, want: w, have: have})
			}
		default:
			c := &routeChange{want: w, hosts: w.Match.Hosts, namespace: w.Source.Namespace, since: s.since(&w.Entity)}
			c.isReady = s.isReady(w) && !s.writer.isPutOff(&w.Entity)
			for _, scope := range scopesOver(&w.Entity) {
				c.guards += len(s.goal.guards[scope])
			}
			if have.isLive() {
				c.have, c.hosts = have, joinHosts(c.hosts, have.Match.Hosts)
			}
			changes = append(changes, c)
		}
	}
	for _, old := range s.obsolete[entity.Route] {
		if have := s.state.get(old.Ref); have.isLive() {
			changes = append(changes, &routeChange{
				have: have, hosts: have.Match.Hosts, namespace: have.Source.Namespace, since: s.since(&old.Entity),
				guards: len(s.state.guardsOver(have)), isReady: !s.writer.isPutOff(&have.Entity),
			})
		}
	}
	return inPlace, changes
}

// isReady reports whether every node has what a route needs.
func (s *routeSwitch) isReady(route *wanted) bool {
	if isHarmless(s.pass, route) {
		return true
	}
	if service := s.goal.byRef[serviceRef(route.Links.Service)]; service != nil {
		upstream := s.state.named(entity.Upstream, service.Links.Host)
		isWritten := s.isMet(service) || s.isStuck(service) && s.state.get(service.Ref) != nil
		if !isWritten || upstream == nil || s.unsettledTargets[upstream.ID] {
			return false
		}
	}
	return s.guards.haveSettled(scopesOver(&route.Entity)...)
}

// patience is how many times the settling a route change waits for those that are newer, or of other namespaces.
const patience = 3

// holdBack divides changes into those that can be made now and those that cannot.
//
// A change waits for the others that overlap with it. Otherwise a broad route would take the requests of a narrow one whose
// guards are settling, and a route would go before its replacement has come, or leave its requests to one that still lacks a guard.
func (s *routeSwitch) holdBack(changes []*routeChange) (free, held []*routeChange) {
	waiting, gaining := hostSet{}, s.routesGainingGuards(changes)
	mustWait := func(c *routeChange) bool {
		if oldest := waiting.oldest(c.hosts, c.namespace); !c.isReady || !oldest.IsZero() && !oldest.After(c.since) {
			return true
		}
		isEarly := waiting.overlaps(c.hosts) || c.have != nil && gaining.overlaps(c.hosts)
		return isEarly && !s.hasCome(c.since.Add(patience*s.syncer.opts.Settle))
	}
	free = changes
	for before := -1; before != len(free); { // One that is held holds others in turn.
		before = len(free)
		free = where(free, func(c *routeChange) bool {
			if !mustWait(c) {
				return true
			}
			held = append(held, c)
			waiting.add(c.hosts, c.namespace, c.since)
			return false
		})
	}
	return free, held
}

// routesGainingGuards returns the hosts of the routes whose guards have not settled, if any of the changes could care.
func (s *routeSwitch) routesGainingGuards(changes []*routeChange) hostSet {
	gaining := hostSet{}
	if !slices.ContainsFunc(changes, func(c *routeChange) bool { return c.have != nil && c.isReady }) {
		return gaining
	}
	for _, route := range s.goal.entities[entity.Route] {
		if s.isMet(route) && !isHarmless(s.pass, route) && !s.guards.haveSettled(scopesOver(&route.Entity)...) {
			gaining.add(route.Match.Hosts, anyNamespace, s.now())
		}
	}
	return gaining
}

// revocations closes the routes that have to keep their match for now although their objects are gone, and nothing replaces them.
func (s *routeSwitch) revocations(held []*routeChange) (writes []write) {
	if len(held) == 0 {
		return nil
	}
	sources, matches := map[object.ID]bool{}, map[entity.Digest]bool{}
	for _, route := range s.goal.entities[entity.Route] {
		sources[route.Source], matches[route.Match.Digest] = true, true
	}
	for _, c := range held {
		switch {
		case c.want != nil || sources[c.have.Source] || matches[c.have.Match.Digest]:
		case slices.ContainsFunc(s.state.guardsOver(c.have), func(r *record) bool { return r.Role == entity.Responder }):
			writes = append(writes, write{verb: park, have: c.have})
		case c.have.Links.Service != "":
			writes = append(writes, write{verb: detach, have: c.have})
		}
	}
	return writes
}
