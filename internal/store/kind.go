package store

import (
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// kindTable is the stored objects of one kind.
type kindTable struct {
	table[types.NamespacedName, *stored]
	frozen frozenKind
}

// frozenKind is a kindTable as snapshots have it. They share one until the
// table changes, so a new Secret or endpoint has no kind sorted again.
type frozenKind struct {
	byName map[types.NamespacedName]*stored
	sorted func() []object.Object
}

func (t *kindTable) freeze() frozenKind {
	if t.shared {
		return t.frozen
	}
	byName := t.share()
	t.frozen = frozenKind{byName, sync.OnceValue(func() []object.Object {
		all := make([]object.Object, 0, len(byName))
		for _, entry := range byName {
			all = append(all, entry.object)
		}
		slices.SortFunc(all, object.OldestFirst)
		return all
	})}
	return t.frozen
}

func (k frozenKind) oldestFirst() []object.Object {
	if len(k.byName) == 0 {
		return nil
	}
	return k.sorted()
}
