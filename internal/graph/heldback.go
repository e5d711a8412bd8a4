package graph

import (
	"slices"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// Edition tells the versions of an object apart, whatever becomes of its Secrets.
type Edition struct {
	// Revision is higher for a later version. It is what a [Usage] has for an object that is held back.
	Revision uint64
	// IsEdit is false for a version that was there when the controller started. Those are in no order.
	IsEdit bool
}

// EditionOf returns the edition of an object that a graph serves. It is zero for any other.
func EditionOf(g *Graph, id object.ID) Edition {
	revision := revisionOf(g.version(id))
	return Edition{Revision: revision, IsEdit: revision > g.snapshot.InitialRevision}
}

// mayBeHeldBack reports whether an edit of such an object can make a config much larger, and can be undone by
// serving the version before it. Plugins and key pairs have last good versions, and old endpoints are of no use.
func mayBeHeldBack(kind object.Kind) bool {
	return kind.IsRoute() || kind == object.Service || kind == object.KongConsumer || kind == object.KongUpstreamPolicy
}

// HoldBack returns a graph that serves some objects in earlier editions, given by their revisions. An edition is at hand
// while a config has it; any other is passed over. It gets the Secrets, Services and grants that there are now.
func HoldBack(g *Graph, revisions map[object.ID]uint64) *Graph {
	if len(revisions) == 0 {
		return g
	}
	held := *g
	held.heldBack = make(map[object.ID]*store.Version, len(revisions))
	for id, revision := range revisions {
		held.heldBack[id] = g.earlierEdition(id, revision)
	}
	return &held
}

// Earlier returns an object as [HoldBack] would serve it, or nil if that edition is not at hand.
func Earlier(g *Graph, id object.ID, revision uint64) object.Object {
	if version := g.earlierEdition(id, revision); version != nil {
		return version.Object
	}
	return nil
}

func (g *Graph) earlierEdition(id object.ID, revision uint64) *store.Version {
	isKept := slices.ContainsFunc(g.lastGood[id], func(earlier earlierVersion) bool { return earlier.stored == revision })
	if !isKept || !mayBeHeldBack(id.Kind) {
		return nil
	}
	edit, _ := g.snapshot.Edit(id) // The store's copy is the one that loses a revoked grant.
	return findRevision(edit.Earlier, revision)
}
