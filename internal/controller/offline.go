package controller

import (
	"context"
	"strconv"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Lookup answers a reference at once.
type Lookup func(reftrack.Ref) reftrack.Result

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

// Settle runs the reconcilers over a fixed set of objects, with no cluster, and returns the graph that they come to.
func Settle(ctx context.Context, opts Options, objects []object.Object, lookup Lookup) *graph.Graph {
	return NewOffline(opts).Apply(ctx, objects, lookup)
}

// Offline runs the reconcilers with no cluster, over one set of objects after another.
type Offline struct {
	// Graphs is for those who translate the graphs and want last good versions kept.
	Graphs *graph.Updater

	opts  Options
	store *store.Store
	// copies are the cache's own copies of the objects of the last set, which the cache trims.
	copies  map[object.Object]object.Object
	applied int
}

// NewOffline returns reconcilers with an empty store.
func NewOffline(opts Options) *Offline {
	into := store.New()
	return &Offline{Graphs: graph.NewUpdater(into), opts: opts, store: into}
}

// Apply makes objects all that there is, and returns the graph. An object counts as unchanged if it is the very one of the
// last call. Secrets and ConfigMaps among the objects count only as CAs; references are answered by lookup.
func (o *Offline) Apply(ctx context.Context, objects []object.Object, lookup Lookup) *graph.Graph {
	before := o.copies
	s := newShared(o.opts, o.cacheOf(objects), lookup, o.store)
	reconcilers := newReconcilers(s)
	s.barrier = newStartupBarrier(len(reconcilers), o.store.Advance)
	var queue []object.ID
	s.enqueue = func(id object.ID) { queue = append(queue, id) }

	if before == nil {
		for kind := range reconcilers {
			keys := s.keysOf(kind)
			s.barrier.addKind(keys)
			queue = append(queue, keys...)
		}
		s.barrier.timeOut() // What lookup leaves unknown will stay so.
	} else {
		queue = o.store.IDs()
		for kind := range reconcilers {
			queue = append(queue, s.keysOf(kind)...)
		}
	}
	for {
		for len(queue) > 0 {
			id := queue[0]
			queue = queue[1:]
			_, _ = reconcilers[id.Kind].Reconcile(ctx, requestFor(id)) // A retry would get the same answers.
		}
		g, _ := o.Graphs.Current()
		queue = o.store.TakeRetired()
		if len(queue) == 0 {
			return g
		}
	}
}

func (o *Offline) cacheOf(objects []object.Object) *cluster.Cache {
	o.applied++
	copies := make(map[object.Object]object.Object, len(objects))
	var watched []object.Object
	for _, obj := range objects {
		id := object.IDOf(obj)
		isHeldKind := id.Kind == object.Secret || id.Kind == object.ConfigMap
		if !o.opts.watches(id) || o.opts.Shard.Hides(obj) || isHeldKind && obj.GetLabels()[annotations.CALabel] != "true" {
			continue
		}
		own, unchanged := o.copies[obj]
		if !unchanged {
			own, _ = obj.DeepCopyObject().(object.Object)
			own.SetResourceVersion(strconv.Itoa(o.applied))
		}
		copies[obj] = own
		watched = append(watched, own)
	}
	o.copies = copies
	return cluster.NewFixedCache(watched...)
}
