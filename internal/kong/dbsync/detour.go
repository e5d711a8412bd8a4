package dbsync

import (
	"cmp"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/kong/entity"
	"github.com/refgate/refgate/internal/kong/transition"
	"github.com/refgate/refgate/internal/object"
)

// detours finds the routes and services that cannot be changed where they are.
//
// Inserting a rule into an HTTPRoute, for one, gives each later rule the names that its neighbour had. In whatever order
// those were rewritten, some node would pair one rule's match with another's guards or backend. So such a route or
// service is wanted under an alias, and the original is retired like any other. Once that has settled it is free again.
type detours struct {
	state    *state
	goal     *goal
	troubles *troubles
	closed   map[entity.Ref]bool
	now      time.Time
	// moves counts by host the routes that come, go or take other requests.
	moves hostCounts
	// nextLook is when the first of the detours may end.
	nextLook time.Time
}

// aliases returns the names to use for now.
func (d *detours) aliases() transition.Aliases {
	d.countMoves()
	services := d.freeNames(entity.Service, d.serviceIsInTheWay)
	d.countRedirections(services)
	return transition.Aliases{Routes: d.freeNames(entity.Route, d.routeIsInTheWay), Services: services}
}

// uncheckedAliases returns those that the last leader has left, and that have yet to be compared with the config.
func (d *detours) uncheckedAliases() transition.Aliases {
	hasOne := func(old *record, _ *wanted) bool {
		alias := d.state.named(old.Kind, transition.Alias(old.Name))
		return alias != nil && alias.unchecked != nil
	}
	return transition.Aliases{Routes: d.freeNames(entity.Route, hasOne), Services: d.freeNames(entity.Service, hasOne)}
}

func (d *detours) countMoves() {
	d.moves = hostCounts{}
	for _, route := range d.goal.entities[entity.Route] {
		switch old := d.state.get(route.Ref); {
		case route.Match.IsParked || d.troubles.isStuck(&route.Entity): // It would count for ever.
		case !old.isLive():
			d.moves.add(route.Match.Hosts)
		case old.Match.Conditions != route.Match.Conditions:
			d.moves.add(joinHosts(old.Match.Hosts, route.Match.Hosts))
		}
	}
	for _, old := range d.state.records[entity.Route] {
		if old.isLive() && d.goal.byRef[old.Ref] == nil {
			d.moves.add(old.Match.Hosts)
		}
	}
}

// countRedirections adds to the moves the routes that keep their requests, and are to send them to another service.
func (d *detours) countRedirections(serviceAliases map[string]string) {
	for _, route := range d.goal.entities[entity.Route] {
		old, service := d.state.get(route.Ref), d.goal.byRef[serviceRef(route.Links.Service)]
		if service == nil || !old.isLive() || d.closed[old.Ref] || old.Match.Conditions != route.Match.Conditions {
			continue
		}
		if own := d.state.get(serviceRef(old.Links.Service)); own == nil || own.Name != cmp.Or(serviceAliases[service.Name], service.Name) {
			d.moves.add(route.Match.Hosts)
		}
	}
}

// freeNames returns an alias for each entity of a kind that has something in its way. After a second edit, that may be the first alias.
func (d *detours) freeNames(kind entity.Kind, isInTheWay func(*record, *wanted) bool) map[string]string {
	names := map[string]string{}
	for _, w := range d.goal.entities[kind] {
		for old := d.state.named(kind, w.Name); old != nil && isInTheWay(old, w); old = d.state.named(kind, names[w.Name]) {
			names[w.Name] = transition.Alias(old.Name)
		}
	}
	return names
}

func (d *detours) routeIsInTheWay(old *record, route *wanted) bool {
	sameMatch := old.Match.Digest == route.Match.Digest
	if old.isLive() && sameMatch && (d.leadsTo(old, route.Links.Service) || d.closed[old.Ref]) {
		return false // A change of its guards is then only late.
	}
	// One write would take new requests and give up the old ones, where other routes have to come in between.
	if old.isLive() && old.Match.Conditions != route.Match.Conditions && d.moves.most(joinHosts(old.Match.Hosts, route.Match.Hosts)) > 1 {
		return true
	}
	had, gets := d.state.guardsIn(old.Ref), d.goal.guards[route.Ref]
	loses, gains := compareGuards(had, gets)
	switch {
	case !loses && !gains:
		return false
	case !old.isLive():
		return d.isStillInUse(old, loses)
	case sameMatch && (old.Links.Service == "" || route.Links.Service == ""):
		// It is closed or opened. Without a service it serves nothing, whatever its guards, unless one of them answers.
		return slices.ContainsFunc(had, func(r *record) bool { return r.Role == entity.Responder }) ||
			slices.ContainsFunc(gets, func(w *wanted) bool { return w.Role == entity.Responder })
	default:
		return true
	}
}

// leadsTo reports whether a route in Kong has a wanted service, or an alias of it. The ID is empty for none.
func (d *detours) leadsTo(route *record, serviceID string) bool {
	own, service := d.state.get(serviceRef(route.Links.Service)), d.goal.byRef[serviceRef(serviceID)]
	return route.Links.Service == serviceID || own != nil && service != nil && transition.Original(own.Name) == service.Name
}

// compareGuards reports whether some of the guards that a scope had are not among those that it gets, and the reverse.
func compareGuards(had []*record, gets []*wanted) (loses, gains bool) {
	type version struct {
		name, consumer string
		content        entity.Digest
	}
	old := make(map[version]bool, len(had))
	for _, r := range had {
		old[version{r.Name, r.Links.Consumer, r.stands}] = true
	}
	kept := 0
	for _, w := range gets {
		if old[version{w.Name, w.Links.Consumer, w.digest}] {
			kept++
		}
	}
	return kept < len(had), kept < len(gets)
}

// isStillInUse reports whether some node may yet have the routes that a parked route or an idle service has had.
//
// Just after a start that is not known. What was parked to wait for its guards must then be told from what was retired.
func (d *detours) isStillInUse(old *record, isHarmful bool) bool {
	until := d.state.recent.departures[old.Ref]
	if isHarmful || d.state.named(old.Kind, transition.Alias(old.Name)) != nil {
		until = d.state.recent.departed(old.Ref)
	}
	if !d.now.Before(until) {
		return false
	}
	d.nextLook = deadline.Earlier(d.nextLook, until)
	return true
}

// serviceIsInTheWay is true if a service is to lead to another backend, and that is not all that changes. Its new
// targets would be reached at once, and the rest would follow later: they would get another's requests, or lack their guards or TLS.
func (d *detours) serviceIsInTheWay(old *record, service *wanted) bool {
	upstream := d.state.named(entity.Upstream, old.Links.Host)
	if upstream == nil || d.hasSameBackend(upstream, service) || !d.hasNewTargets(upstream, service) {
		return false
	}
	routes := d.state.childrenOf(old.Ref, entity.Route)
	if len(routes) == 0 {
		return d.isStillInUse(old, false)
	}
	guardsChange := d.guardsChange(global, global) || d.guardsChange(old.Ref, service.Ref)
	if guardsChange || !service.ConnectsLike(&old.Entity) || d.isStillInUse(old, false) {
		return true
	}
	return slices.ContainsFunc(routes, func(route *record) bool {
		next := d.goal.byName[entity.Ref{Kind: entity.Route, ID: transition.Original(route.Name)}]
		staysAsItIs := next != nil && next.Links.Service == service.ID && next.Match.Digest == route.Match.Digest
		// Where other routes come or go, it has requests for now that are not meant for the new backend, or the reverse.
		return !staysAsItIs || d.guardsChange(route.Ref, next.Ref) ||
			d.moves.most(route.Match.Hosts) > 0 || d.now.Before(d.state.recent.arrived(route.Match.Hosts))
	})
}

// guardsChange reports whether some node has other guards for a scope in Kong than are wanted for one in the goal.
func (d *detours) guardsChange(from, to entity.Ref) bool {
	loses, gains := compareGuards(d.state.guardsIn(from), d.goal.guards[to])
	return loses || gains || d.now.Before(d.state.recent.guards[from])
}

// hasSameBackend reports whether an upstream is known to have the endpoints of the Services that a service is to lead to.
// Just after a start only its tags can tell, and those name a Service only if there is one alone.
func (d *detours) hasSameBackend(upstream *record, service *wanted) bool {
	next := d.goal.byName[entity.Ref{Kind: entity.Upstream, ID: service.Links.Host}]
	if upstream.backend != 0 && next.backend != 0 {
		return upstream.backend == next.backend
	}
	return upstream.Source == next.Source && upstream.Source.Kind == object.Service
}

func (d *detours) hasNewTargets(upstream *record, service *wanted) bool {
	return slices.ContainsFunc(d.goal.targets[hostRef(service.Links.Host)], func(target *wanted) bool {
		return d.state.byIdentity[entity.Identity{Kind: entity.Target, Name: target.Name, Parents: upstream.ID}] == nil
	})
}
