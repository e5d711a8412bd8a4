package graph

import (
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// classlessObjects says whose the objects are that name no class.
//
// Their reconcilers take them up and let them go one by one. The graph does so for all at
// once, so that no route is served before a classless global plugin comes, or after it has gone.
type classlessObjects int

const (
	classlessAreForeign classlessObjects = iota
	classlessAreOurs
	classlessAreUndecided
)

func decideClassless(snapshot *store.Snapshot, nodes map[object.ID]*node) classlessObjects {
	for id, latest := range snapshot.OfKind(object.IngressClass) { // Only ours is stored.
		served := latest
		if n, unfinished := nodes[id]; unfinished {
			served = n.served
		}
		switch {
		case served != nil && served.Doubt != "":
			return classlessAreUndecided
		case served.IsDefaultClass() && latest.IsDefaultClass(): // Losing the mark does not wait, since the reconcilers do not.
			return classlessAreOurs
		}
	}
	return classlessAreForeign
}

func (c classlessObjects) admits(id object.ID, version *store.Version) bool {
	switch {
	case version.Class == store.NamedClass:
		return true
	case version.Class == store.DefaultClass && c == classlessAreOurs:
		return true
	default:
		// A global plugin that may be ours is admitted as undecided, which closes the routes that it would guard.
		return c != classlessAreForeign && isGlobalPlugin(id, version)
	}
}

// Undecided returns why it is not known whether a global plugin is ours, or "" if it is known.
// Nothing has been fetched for such a plugin, and it must be treated as broken.
func (g *Graph) Undecided(plugin object.ID) string {
	if version := g.version(plugin); version == nil || !g.isUndecided(version) {
		return ""
	}
	return "it names no class, and IngressClasses cannot be listed to see whether ours is the default: " +
		"grant list and watch on ingressclasses, or give it the annotation kubernetes.io/ingress.class"
}

func (g *Graph) isUndecided(version *store.Version) bool {
	return version.Class == store.UndecidedClass || version.Class == store.DefaultClass && g.classless == classlessAreUndecided
}

// Unclaimed returns the consumers and global plugins that no controller serves because they name no class, in no order.
// They are not in the graph, and nothing has been fetched for them.
func (g *Graph) Unclaimed() iter.Seq2[object.ID, types.UID] { return g.snapshot.Unclaimed() }

// unmarkedSince returns a version of our IngressClass that is newer than the served one and is not the default, or nil.
// The reconcilers have let classless objects go for it, even if no graph saw it. A mark that has come back since must
// therefore wait for the global plugins as a new one does.
func unmarkedSince(edit store.Edit) *store.Version {
	for _, version := range slices.Backward(edit.Earlier) {
		if version.Revision > edit.Served && !version.IsDefaultClass() {
			return version
		}
	}
	return nil
}
