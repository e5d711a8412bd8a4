package controller

import (
	"context"
	"maps"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Lookup answers a reference at once.
type Lookup func(reftrack.Ref) reftrack.Result

// Settle runs the reconcilers over a fixed set of objects, with no cluster, and
// returns what the store comes to. Secrets and ConfigMaps among the objects count
// only as CAs; references are answered by lookup.
func Settle(ctx context.Context, opts Options, objects []object.Object, lookup Lookup) *store.Snapshot {
	snapshot, _ := SettleWithReferences(ctx, opts, objects, lookup)
	return snapshot
}

// SettleWithReferences is Settle that also returns what each stored object has
// declared, field by field, granted or not. A running controller spares itself that memory.
func SettleWithReferences(ctx context.Context, opts Options, objects []object.Object, lookup Lookup) (*store.Snapshot, map[object.ID]references.Set) {
	cache, into := cluster.NewCache(), store.New()
	c := newControllers(opts, cache, lookup, into)
	c.declared = map[object.ID]references.Set{}
	var queue []object.ID
	for kind := range c.kinds {
		c.work.attach(kind, func(id object.ID) { queue = append(queue, id) })
	}
	for _, obj := range objects {
		id := object.IDOf(obj)
		isHeldKind := id.Kind == object.Secret || id.Kind == object.ConfigMap
		if c.watches(id) && (!isHeldKind || obj.GetLabels()[annotations.CALabel] == "true") {
			own, _ := obj.DeepCopyObject().(object.Object)
			cache.Put(own)
		}
	}
	drain := func() {
		for len(queue) > 0 {
			id := queue[0]
			queue = queue[1:]
			c.reconcile(ctx, id)
		}
	}
	c.work.markListed()
	drain()
	c.work.markOverdue() // What lookup left unknown will stay so.
	drain()
	snapshot, _ := into.Snapshot()
	maps.DeleteFunc(c.declared, func(id object.ID, _ references.Set) bool { return snapshot.Object(id) == nil })
	return snapshot, c.declared
}

// TrackSince answers each reference from the lookup.
func (l Lookup) TrackSince(_ time.Time, _ reftrack.Referrer, refs ...reftrack.Ref) reftrack.Results {
	results := make(reftrack.Results, len(refs))
	for i, ref := range refs {
		results[i] = l(ref)
	}
	return results
}

// Forget does nothing, since a Lookup holds nothing.
func (Lookup) Forget(reftrack.Referrer) {}
