package dbsync

import (
	"iter"
	"time"

	"github.com/refgate/refgate/internal/kong/entity"
)

// record is one of our entities in Kong.
type record struct {
	entity.Entity
	// stands is the digest of the wanted body that the entity is known to stand for, or zero.
	stands entity.Digest
	// seen is the digest of what Kong last said of it.
	seen entity.Digest
	// unchecked is what Kong said, for as long as that has not been compared with a config.
	unchecked []byte
	// backend is for an upstream: the [declarative.Upstream.Backend] of the last config that had it, or zero.
	backend uint64
	// turn is the state's when the entity was last written or listed.
	turn uint64
}

func (r *record) isLive() bool { return r != nil && !r.Match.IsParked }

// global is the scope of the plugins that are bound to nothing.
var global = entity.Ref{Kind: entity.Kinds}

// scopesOf returns what a plugin is bound to.
func scopesOf(plugin *entity.Entity) []entity.Ref {
	if parents := plugin.Parents(); len(parents) > 0 {
		return parents
	}
	return []entity.Ref{global}
}

// scopesOver returns the scopes whose plugins run for a route.
func scopesOver(route *entity.Entity) []entity.Ref {
	return append(route.Parents(), route.Ref, global)
}

func routeRef(id string) entity.Ref { return entity.Ref{Kind: entity.Route, ID: id} }

func serviceRef(id string) entity.Ref { return entity.Ref{Kind: entity.Service, ID: id} }

func upstreamRef(id string) entity.Ref { return entity.Ref{Kind: entity.Upstream, ID: id} }

// hostRef stands for the upstream that has a name. A service refers to its upstream in that way.
func hostRef(name string) entity.Ref { return entity.Ref{Kind: entity.Upstream, ID: "named " + name} }

// linksOf returns all under which an entity is found as a child.
func linksOf(e *entity.Entity) []entity.Ref {
	switch e.Kind {
	case entity.Plugin:
		return scopesOf(e)
	case entity.Service:
		return append(e.Parents(), hostRef(e.Links.Host))
	default:
		return e.Parents()
	}
}

type uniqueValue struct {
	kind  entity.Kind
	value string
}

// state is what Kong's database has of ours, and what of that has lately changed.
type state struct {
	records    [entity.Kinds]map[string]*record
	byIdentity map[entity.Identity]*record
	holders    map[uniqueValue]*record
	children   map[entity.Ref]map[*record]struct{}
	// turn counts the lists that have been begun.
	turn   uint64
	recent recent
}

func newState(settle time.Duration) *state {
	s := &state{
		byIdentity: map[entity.Identity]*record{}, holders: map[uniqueValue]*record{},
		children: map[entity.Ref]map[*record]struct{}{}, recent: newRecent(settle),
	}
	for kind := range s.records {
		s.records[kind] = map[string]*record{}
	}
	return s
}

// get returns an entity, or nil.
func (s *state) get(ref entity.Ref) *record {
	if ref == global {
		return nil
	}
	return s.records[ref.Kind][ref.ID]
}

func (s *state) named(kind entity.Kind, name string) *record {
	return s.byIdentity[entity.Identity{Kind: kind, Name: name}]
}

func (s *state) all() iter.Seq[*record] {
	return func(yield func(*record) bool) {
		for _, ofKind := range s.records {
			for _, r := range ofKind {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// childrenOf returns the entities of a kind that refer to one.
func (s *state) childrenOf(parent entity.Ref, kind entity.Kind) (children []*record) {
	for child := range s.children[parent] {
		if child.Kind == kind {
			children = append(children, child)
		}
	}
	return children
}

// guardsIn returns the guards that are bound to a scope.
func (s *state) guardsIn(scope entity.Ref) []*record {
	return where(s.childrenOf(scope, entity.Plugin), func(r *record) bool { return r.Role != entity.Bystander })
}

// guardsOver returns those that a route has, whatever they are bound to.
func (s *state) guardsOver(route *record) (guards []*record) {
	for _, scope := range scopesOver(&route.Entity) {
		guards = append(guards, s.guardsIn(scope)...)
	}
	return guards
}

// rivalOf returns another entity that has the unique value of a wanted one, or nil.
func (s *state) rivalOf(w *wanted) *record {
	if holder := s.holders[uniqueValue{w.Kind, w.Unique}]; holder != nil && holder.Ref != w.Ref {
		return holder
	}
	return nil
}

// put adds or replaces an entity.
func (s *state) put(r *record, now time.Time) {
	old := s.get(r.Ref)
	s.noteChange(old, r, now)
	if old != nil {
		s.unindex(old)
	}
	r.turn = s.turn
	s.records[r.Kind][r.ID], s.byIdentity[r.Identity()] = r, r
	if r.Unique != "" {
		s.holders[uniqueValue{r.Kind, r.Unique}] = r
	}
	for _, parent := range linksOf(&r.Entity) {
		if s.children[parent] == nil {
			s.children[parent] = map[*record]struct{}{}
		}
		s.children[parent][r] = struct{}{}
	}
}

// remove takes out an entity, if it is there, and those that Kong deletes with it.
func (s *state) remove(ref entity.Ref, now time.Time) {
	old := s.get(ref)
	if old == nil {
		return
	}
	for _, kind := range ref.Kind.Dependents() {
		for _, child := range s.childrenOf(ref, kind) {
			s.remove(child.Ref, now)
		}
	}
	s.noteChange(old, nil, now)
	s.unindex(old)
	delete(s.records[ref.Kind], ref.ID)
}

func (s *state) unindex(r *record) {
	if s.byIdentity[r.Identity()] == r {
		delete(s.byIdentity, r.Identity())
	}
	if value := (uniqueValue{r.Kind, r.Unique}); s.holders[value] == r {
		delete(s.holders, value)
	}
	for _, parent := range linksOf(&r.Entity) {
		delete(s.children[parent], r)
		if len(s.children[parent]) == 0 {
			delete(s.children, parent)
		}
	}
}

// noteChange records what has to settle after a change. Either version may be nil.
func (s *state) noteChange(old, next *record, now time.Time) {
	for _, version := range []*record{old, next} {
		if version != nil && version.Role != entity.Bystander {
			s.recent.note(s.recent.guards, now, scopesOf(&version.Entity)...)
		}
	}
	if next != nil && next.Kind == entity.Route && next.isLive() && (old == nil || old.Match.Digest != next.Match.Digest) {
		s.recent.noteArrival(next.Match.Hosts, now)
	}
	switch {
	case old == nil:
	case old.Kind == entity.Route && old.isLive() && (next == nil || leaves(&old.Entity, &next.Entity)):
		s.recent.note(s.recent.departures, now, scopesOver(&old.Entity)...)
	case old.Kind == entity.Service && next != nil && next.Source != old.Source: // It leads to another backend now.
		s.recent.note(s.recent.guards, now, old.Ref)
	case old.Kind == entity.Service:
		s.noteIfIdle(old, now)
	case old.Kind == entity.Target && next == nil:
		if upstream := s.get(upstreamRef(old.Links.Upstream)); upstream != nil {
			for _, service := range s.childrenOf(hostRef(upstream.Name), entity.Service) {
				s.noteIfIdle(service, now)
			}
		}
	}
}

// noteIfIdle is for a service that has changed or lost a target. With no routes it may be
// on its way to another backend, and its next route must not meet a node that has the old one.
func (s *state) noteIfIdle(service *record, now time.Time) {
	for child := range s.children[service.Ref] {
		if child.Kind == entity.Route {
			return
		}
	}
	s.recent.note(s.recent.guards, now, service.Ref)
}

// leaves reports whether a route gives up requests or a service, for which it may have had guards, on the way to its next version.
func leaves(route, next *entity.Entity) bool {
	return route.Match.Digest != next.Match.Digest || route.Links.Service != "" && route.Links.Service != next.Links.Service
}
