package graph

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// Input is all that a graph depends on.
type Input struct {
	Snapshot *store.Snapshot
	// Previous is the graph that was last built from the same store, or nil.
	// The store must have been given its Verdicts before Snapshot was taken.
	Previous *Graph
	Now      time.Time
	// Usages say which earlier versions are in the configs that Kongs have, or are about to get.
	Usages []Usage
}

// Build returns the graph for a snapshot.
func Build(in Input) *Graph {
	previous := in.Previous
	if previous == nil {
		previous = newGraph(&store.Snapshot{})
	}
	g := newGraph(in.Snapshot)
	g.nodes = decideReadiness(in.Snapshot, previous, in.Now)
	g.classless = decideClassless(in.Snapshot, g.nodes)
	g.unreadable = unreadableKinds(in.Snapshot)
	g.waits, g.reviewAt = reportWaits(g.nodes, in.Now)
	g.outages = findOutages(g, previous, in.Now)
	g.reviewAt = deadline.Earlier(g.reviewAt, g.outages.reviewAt)

	g.Sequence, g.ChangedAt, g.sequenceBesideEndpoints = previous.Sequence, previous.ChangedAt, previous.sequenceBesideEndpoints
	endpoints, others := whatChanged(g, previous)
	if endpoints || others {
		g.Sequence, g.ChangedAt = previous.Sequence+1, in.Snapshot.ChangedAt
	}
	if others {
		g.sequenceBesideEndpoints = g.Sequence
	}
	g.lastGood = keepLastGood(g, previous, in.Usages)
	return g
}

func newGraph(snapshot *store.Snapshot) *Graph {
	g := &Graph{Phase: snapshot.Phase, snapshot: snapshot}
	g.policies = sync.OnceValue(func() map[object.ID]*store.Version { return indexPolicies(g) })
	return g
}

// whatChanged reports whether translation could tell two graphs apart by their endpoints, or by anything else.
// A version that is only pending, or a question that was answered, is no reason to translate again.
func whatChanged(g, previous *Graph) (endpoints, others bool) {
	now, before := g.snapshot, previous.snapshot
	if now.Phase != before.Phase || now.Removals != before.Removals || now.SecretChanges != before.SecretChanges ||
		now.UnclaimedChanges != before.UnclaimedChanges || !g.outages.reportTheSame(previous.outages) ||
		g.classless != previous.classless || !slices.Equal(g.unreadable, previous.unreadable) ||
		!slices.EqualFunc(g.waits, previous.waits, Wait.equal) {
		others = true
	}
	for id, n := range g.nodes {
		switch isSame := revisionOf(g.version(id)) == revisionOf(previous.version(id)); {
		case isSame && maps.Equal(n.unknownPolicies, previous.unknownPolicies(id)):
		case id.Kind == object.ServiceEndpoints:
			endpoints = true
		default:
			others = true
		}
	}
	return endpoints, others
}

func revisionOf(version *store.Version) uint64 {
	if version == nil {
		return 0
	}
	return version.Revision
}

// Verdicts tells the store which versions of the edited objects it has to keep.
func (g *Graph) Verdicts() []store.Verdict {
	verdicts := make([]store.Verdict, 0, len(g.nodes))
	for id, n := range g.nodes {
		verdict := store.Verdict{ID: id, Latest: n.latest.Revision, Served: revisionOf(n.served), Waiting: n.state != Ready}
		for _, earlier := range g.lastGood[id] {
			verdict.Keep = append(verdict.Keep, earlier.stored)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}
