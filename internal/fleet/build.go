package fleet

import (
	"cmp"
	"hash/maphash"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
)

// build is one translation, ready to be sent.
type build struct {
	// number counts the builds of one profileGroup. A build that amends another has the same.
	number int
	// lineage is the number of the first of a series of builds that differ only in their endpoints. An amended build has none.
	lineage int
	// input gives the same result again, with or without a memo.
	input  translate.Input
	result *translate.Result
	body   declarative.Document
	hash   string
	groups groupSet
	// hostsRevision is that of the HostRecord in its input.
	hostsRevision uint64
	// nextTurn, unless zero, is when something that waits in this build gets its turn.
	nextTurn time.Time
	// retried are the groups of which Kong has lately refused another version, and has not accepted this one.
	retried map[model.EntityGroup]bool
	// isShared is true if the build serves more than one namespace.
	isShared bool

	// The lock of the profileGroup guards these.
	applied   bool
	refusedBy map[*admin.Client]bool
}

func hasCome(deadline time.Time) bool { return !deadline.IsZero() && !time.Now().Before(deadline) }

func (b *build) own() ownConfig {
	return ownConfig{hash: b.hash, serves: b.result.Config, lineage: b.lineage}
}

func (b *build) usage() graph.Usage {
	return graph.Usage{Sequence: b.input.Graph.Sequence, Retained: b.result.Retained}
}

// objectsSetAside counts the objects of which Kong has refused some part.
func (b *build) objectsSetAside() int {
	sources := map[object.ID]bool{}
	for group := range b.result.SetAside {
		sources[group.Source] = true
	}
	return len(sources)
}

func spansNamespaces(groups []model.EntityGroup) bool {
	var first string
	for _, group := range groups {
		namespace := group.Source.Namespace
		first = cmp.Or(first, namespace)
		if namespace != "" && namespace != first {
			return true
		}
	}
	return false
}

// groupSet is the sorted hashes of some entity groups. The groups themselves would double the memory of a build.
type groupSet []uint64

var groupSeed = maphash.MakeSeed()

func newGroupSet(groups []model.EntityGroup) groupSet {
	set := make(groupSet, len(groups))
	for i, group := range groups {
		set[i] = maphash.Comparable(groupSeed, group)
	}
	slices.Sort(set)
	return set
}

func (s groupSet) has(group model.EntityGroup) bool {
	_, found := slices.BinarySearch(s, maphash.Comparable(groupSeed, group))
	return found
}
