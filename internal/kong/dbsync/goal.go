package dbsync

import (
	"slices"

	"github.com/refgate/refgate/internal/kong/entity"
)

// wanted is an entity of a config, with the ID and the links that it has, or is to get, in the database.
type wanted struct {
	entity.Entity
	// body is one of go-kong's types. It has no links.
	body   any
	digest entity.Digest
	// backend is that of an upstream.
	backend uint64
}

// isMet reports whether an entity in Kong, which may be nil, is the one that is wanted.
func (w *wanted) isMet(by *record) bool {
	return by != nil && by.stands == w.digest && by.Links == w.Links && by.Unique == w.Unique
}

// goal is all that a config wants in the database.
type goal struct {
	entities [entity.Kinds][]*wanted
	// byName has the routes and upstreams, with their names in place of their IDs.
	byRef, byName map[entity.Ref]*wanted
	// guards has the plugins that are guards by their scopes, and targets the targets by their upstreams.
	guards, targets map[entity.Ref][]*wanted
	// followed has the IDs of the upstreams that are not wanted, and whose targets are.
	followed map[string]bool
	// deniesGroups is true if some consumers are kept out by the groups that they are in.
	deniesGroups bool
}

// drop takes some entities of a kind out of the goal.
func (g *goal) drop(kind entity.Kind, isDropped func(*wanted) bool) {
	for _, w := range where(g.entities[kind], isDropped) {
		delete(g.byRef, w.Ref)
		for _, scope := range w.Parents() {
			g.guards[scope] = slices.DeleteFunc(g.guards[scope], func(guard *wanted) bool { return guard == w })
		}
	}
	g.entities[kind] = slices.DeleteFunc(g.entities[kind], func(w *wanted) bool { return g.byRef[w.Ref] == nil })
}
