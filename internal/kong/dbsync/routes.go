package dbsync

import (
	"cmp"
	"context"
	"slices"
	"time"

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
	isClosed := slices.Contains(p.closed, route) ||
		!slices.ContainsFunc(p.goal.guards[route.Ref], func(w *wanted) bool { return w.Name != model.RequestTermination })
	return route.Links.Service == "" && isClosed
}

// routeChange is a change to the traffic that a route takes. want is nil if the route is to go, and have if it takes none yet.
type routeChange struct {
	want      *wanted
	have      *record
	namespace string
	// hosts cover its traffic before and after. With none, that may be any.
	hosts []string
	since time.Time
	// guards counts those that it is to have, or else has had.
	guards  int
	isReady bool
}

// switchRoutes writes the routes that are ready, and parks those that are obsolete. Only the last call of a pass knows that the rest has to wait.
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

// sort returns the writes that move no request from one route to another, and the changes that do.
func (s *routeSwitch) sort() (inPlace []write, changes []*routeChange) {
	for _, w := range s.pending[entity.Route] {
		have := s.state.get(w.Ref)
		switch {
		case s.isMet(w):
		case s.isStuck(w), have.isLive() && have.Match.Digest == w.Match.Digest: // One that is stuck must hold up no other.
			if have.isLive() && have.Match.Digest == w.Match.Digest && have.Links == w.Links || s.isReady(w) {
				inPlace = append(inPlace, write{verb: save, want: w, have: have})
			}
		default:
			c := &routeChange{want: w, hosts: w.Match.Hosts, namespace: w.Source.Namespace, since: s.syncer.since[w.Identity()]}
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
				have: have, hosts: have.Match.Hosts, namespace: have.Source.Namespace, since: s.syncer.since[old.Identity()],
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
		if upstream == nil || s.unsettledTargets[upstream.ID] || s.state.get(service.Ref) == nil || !s.isMet(service) && !s.isStuck(service) {
			return false
		}
	}
	return s.guards.haveSettled(scopesOver(&route.Entity)...)
}

// holdBack divides changes into those that can be made now and those that cannot.
//
// A change waits for the overlapping ones that are no newer. Otherwise a broad route would take the requests of a narrow one
// whose guards are settling, and a route would go before its replacement has come. It waits for another namespace only so long.
func (s *routeSwitch) holdBack(changes []*routeChange) (free, held []*routeChange) {
	slices.SortStableFunc(changes, func(a, b *routeChange) int { return a.since.Compare(b.since) })
	waiting, gaining := hostSet{}, s.routesGainingGuards(changes)
	mustWait := func(c *routeChange) bool {
		// Its requests may go to a route that is only now getting the guards for them.
		losesGuards := c.have != nil && len(s.state.guardsOver(c.have)) > 0 && gaining.overlaps(c.hosts, anyNamespace)
		return !c.isReady || waiting.overlaps(c.hosts, c.namespace) ||
			(losesGuards || waiting.overlaps(c.hosts, anyNamespace)) && !s.hasCome(c.since.Add(2*s.syncer.opts.Settle))
	}
	for len(changes) > 0 {
		count := slices.IndexFunc(changes, func(c *routeChange) bool { return c.since.After(changes[0].since) })
		if count < 0 {
			count = len(changes)
		}
		peers := changes[:count]
		changes = changes[count:]
		for before := -1; before != len(peers); { // One that is held holds others in turn.
			before = len(peers)
			peers = where(peers, func(c *routeChange) bool {
				if !mustWait(c) {
					return true
				}
				held = append(held, c)
				waiting.add(c.hosts, c.namespace)
				return false
			})
		}
		free = append(free, peers...)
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
			gaining.add(route.Match.Hosts, anyNamespace)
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

// inSafeOrder divides changes into waves, of which each can be written at once.
//
// A worker may rebuild its router between any two writes. So of routes that overlap, the new ones come before the old ones go.
// The most guarded come first and go last, and among equals so do those that Kong tries first.
func inSafeOrder(changes []*routeChange) (waves [][]*routeChange) {
	slices.SortStableFunc(changes, func(a, b *routeChange) int {
		switch {
		case a.want != nil && b.want != nil:
			return cmp.Or(b.guards-a.guards, slices.Compare(b.want.Match.Rank[:], a.want.Match.Rank[:]))
		case a.want != nil:
			return -1
		case b.want != nil:
			return 1
		default:
			return cmp.Or(a.guards-b.guards, slices.Compare(a.have.Match.Rank[:], b.have.Match.Rank[:]))
		}
	})
	// These count the waves up to the last that has a route for a host, and for any host.
	afterHost, afterAnyHost := map[string]int{}, 0
	for _, c := range changes {
		wave := afterAnyHost
		for _, host := range c.hosts {
			wave = max(wave, afterHost[host])
		}
		if len(c.hosts) == 0 {
			wave, afterAnyHost = len(waves), len(waves)+1
		}
		for _, host := range c.hosts {
			afterHost[host] = wave + 1
		}
		if wave == len(waves) {
			waves = append(waves, nil)
		}
		waves[wave] = append(waves[wave], c)
	}
	return waves
}
