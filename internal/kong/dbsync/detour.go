package dbsync

import (
	"slices"
	"time"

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
	state *state
	goal  *goal
	now   time.Time
	// nextLook is when the first of the detours may end.
	nextLook time.Time
}

// aliases returns the names to use for now.
func (d *detours) aliases() (aliases transition.Aliases) {
	aliases = transition.Aliases{Routes: map[string]string{}, Services: map[string]string{}}
	for _, route := range d.goal.entities[entity.Route] {
		if name := d.freeName(route, d.routeIsInTheWay); name != route.Name {
			aliases.Routes[route.Name] = name
		}
	}
	for _, service := range d.goal.entities[entity.Service] {
		if name := d.freeName(service, d.serviceIsInTheWay); name != service.Name {
			aliases.Services[service.Name] = name
		}
	}
	return aliases
}

// freeName returns the first name under which nothing is in the way of an entity. An alias may be, after a second edit.
func (d *detours) freeName(w *wanted, isInTheWay func(*record, *wanted) bool) string {
	name := w.Name
	for old := d.state.named(w.Kind, name); old != nil && isInTheWay(old, w); old = d.state.named(w.Kind, name) {
		name = transition.Alias(name)
	}
	return name
}

func (d *detours) routeIsInTheWay(old *record, route *wanted) bool {
	sameMatch := old.Match.Digest == route.Match.Digest
	if old.isLive() && sameMatch && d.leadsTo(old, route.Links.Service) {
		return false // A change of its guards is then only late.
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

func serviceRef(id string) entity.Ref { return entity.Ref{Kind: entity.Service, ID: id} }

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
	d.nextLook = earlier(d.nextLook, until)
	return true
}

// serviceIsInTheWay is true if a service is to lead to another backend, and that is not all that changes. Its new
// targets would be reached at once, and the rest would follow later: they would get another's requests, or lack their guards or TLS.
func (d *detours) serviceIsInTheWay(old *record, service *wanted) bool {
	if old.Source == service.Source && old.Source.Kind == object.Service || !d.hasNewTargets(old, service) {
		return false
	}
	routes := d.state.childrenOf(old.Ref, entity.Route)
	if len(routes) == 0 {
		return d.isStillInUse(old, false)
	}
	connectsAlike := old.Connection == service.Connection &&
		old.Links.Certificate == service.Links.Certificate && old.Links.CAs == service.Links.CAs
	_, gains := compareGuards(d.state.guardsIn(old.Ref), d.goal.guards[service.Ref])
	return !connectsAlike || gains || d.isStillInUse(old, false) || slices.ContainsFunc(routes, func(route *record) bool {
		next := d.goal.byName[entity.Ref{Kind: entity.Route, ID: transition.Original(route.Name)}]
		if next == nil || next.Links.Service != service.ID || next.Match.Digest != route.Match.Digest {
			return true
		}
		_, gains := compareGuards(d.state.guardsIn(route.Ref), d.goal.guards[next.Ref])
		return gains
	})
}

func (d *detours) hasNewTargets(old *record, service *wanted) bool {
	upstream := d.state.named(entity.Upstream, old.Links.Host)
	return upstream != nil && slices.ContainsFunc(d.goal.targets[hostRef(service.Links.Host)], func(target *wanted) bool {
		return d.state.byIdentity[entity.Identity{Kind: entity.Target, Name: target.Name, Parents: upstream.ID}] == nil
	})
}

// earlier returns the earlier of two times, of which a zero one is never.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
