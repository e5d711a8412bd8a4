// Package graph decides which version of each object is served.
//
// [Build] takes a snapshot of the store and the graph before it. An object whose latest version
// has all that it needs is ready. One that lacks something is pending, and its previous version
// serves. At its deadline it becomes broken: it is served as it is, failing closed for what it lacks.
package graph

import (
	"cmp"
	"slices"
	"time"

	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Graph is the objects to serve at one moment, and the edges between them.
// It never changes, and neither may what it hands out.
type Graph struct {
	// Phase says whether the graph is fit to be pushed.
	Phase store.Phase
	// Sequence grows whenever anything changes that translation reads. Graphs with the same one give the same config.
	Sequence uint64
	// ChangedAt is when the store first changed on the way to this Sequence.
	ChangedAt time.Time

	// sequenceBesideEndpoints is the last Sequence that came of more than new endpoints.
	sequenceBesideEndpoints uint64

	snapshot *store.Snapshot
	// nodes are the objects with an unfinished edit. All others are ready, so a build costs only what has changed.
	nodes     map[object.ID]*node
	classless classlessObjects
	waits     []Wait
	outages   outages
	// unreadable are the kinds that may not be listed in some namespace, sorted.
	unreadable []object.Kind
	lastGood   map[object.ID][]earlierVersion
	// heldBack are the earlier versions that are served in place of those that the nodes choose.
	heldBack map[object.ID]*store.Version
	policies func() map[object.ID]*store.Version
	// reviewAt, unless zero, is when the passing of time alone will change the graph.
	reviewAt time.Time
}

// DiffersOnlyInEndpoints reports whether endpoints have changed since an earlier graph, and nothing else has.
func (g *Graph) DiffersOnlyInEndpoints(earlier *Graph) bool {
	return g.Sequence != earlier.Sequence && g.sequenceBesideEndpoints == earlier.sequenceBesideEndpoints
}

// HasSameEndpoints reports whether the slices of a Service are those that it had in an earlier graph.
func (g *Graph) HasSameEndpoints(earlier *Graph, service object.ID) bool {
	id := service.As(object.ServiceEndpoints)
	return revisionOf(g.version(id)) == revisionOf(earlier.version(id))
}

// Get returns the object of type T with that name.
func Get[T object.Object](g *Graph, namespace, name string) (obj T, ok bool) {
	obj, ok = g.Object(object.ID{Kind: object.KindFor[T](), Namespace: namespace, Name: name}).(T)
	return obj, ok
}

// All returns the objects of type T, oldest first.
func All[T object.Object](g *Graph) []T {
	objects := g.OfKinds(object.KindFor[T]())
	all := make([]T, len(objects))
	for i, obj := range objects {
		all[i], _ = obj.(T)
	}
	return all
}

// OfKinds returns the objects of some kinds, oldest first.
func (g *Graph) OfKinds(kinds ...object.Kind) (objects []object.Object) {
	sorted := len(kinds) == 1
	for _, kind := range kinds {
		if kind == object.BackendTLSPolicy {
			for _, policy := range g.policies() {
				objects = append(objects, policy.Object)
			}
			sorted = false
			continue
		}
		versions := g.snapshot.OldestFirst(kind)
		objects = slices.Grow(objects, len(versions))
		for _, latest := range versions {
			id := object.ID{Kind: kind, Namespace: latest.Object.GetNamespace(), Name: latest.Object.GetName()}
			if served := g.servedOf(id, latest); served != nil && served.Object != nil {
				objects = append(objects, served.Object)
				sorted = sorted && served == latest // An earlier version may be of an earlier object with that name.
			}
		}
	}
	if !sorted {
		slices.SortStableFunc(objects, object.OldestFirst)
	}
	return objects
}

// Object returns the object, or nil.
func (g *Graph) Object(id object.ID) object.Object {
	if version := g.version(id); version != nil {
		return version.Object
	}
	return nil
}

// EndpointSlices returns the slices of a Service that is in use.
func (g *Graph) EndpointSlices(namespace, service string) []*discoveryv1.EndpointSlice {
	return membersOf[*discoveryv1.EndpointSlice](g.version(object.ID{Kind: object.ServiceEndpoints, Namespace: namespace, Name: service}))
}

// References returns the Secrets and ConfigMaps that an object has declared and may use.
func (g *Graph) References(referrer object.ID) []reftrack.Ref {
	if version := g.version(referrer); version != nil {
		return version.Secrets
	}
	return nil
}

// Resolve returns what is known of a reference. It is the only way to a held
// Secret, and is closed to any object that has not declared the reference.
func (g *Graph) Resolve(referrer object.ID, ref reftrack.Ref) (result reftrack.Result, declared bool) {
	if version := g.version(referrer); version == nil || !version.Holds(ref) {
		return reftrack.Result{Ref: ref}, false
	}
	return g.snapshot.Secret(ref), true
}

// IsGranted reports whether an object may use one in another namespace. The verdict is
// stored with the referrer, so no graph has a grant without what it lets in.
func (g *Graph) IsGranted(from, to object.ID) bool {
	version := g.version(from)
	if version == nil {
		return false
	}
	_, granted := slices.BinarySearchFunc(version.Granted, to, object.ID.Compare)
	return granted
}

// Revision returns a number that changes when the object or any of its Secrets
// does, status aside. It is zero for an object that is not served.
func (g *Graph) Revision(id object.ID) uint64 {
	version := g.version(id)
	if version == nil {
		return 0
	}
	// The revisions of Secrets only grow, and so does their sum until the object itself changes.
	var sum uint64
	for _, ref := range version.Secrets {
		sum += g.snapshot.Secret(ref).Revision
	}
	return version.Revision<<32 ^ sum
}

// version returns the version that is served, or nil.
func (g *Graph) version(id object.ID) *store.Version {
	if id.Kind == object.BackendTLSPolicy {
		return g.policies()[id]
	}
	return g.servedOf(id, g.snapshot.Latest(id))
}

func (g *Graph) servedOf(id object.ID, latest *store.Version) *store.Version {
	served := latest
	if n, unfinished := g.nodes[id]; unfinished {
		served = cmp.Or(g.heldBack[id], n.served)
	}
	if served == nil || !g.classless.admits(id, served) {
		return nil
	}
	return served
}

func membersOf[T object.Object](set *store.Version) []T {
	if set == nil {
		return nil
	}
	members := make([]T, len(set.Members))
	for i, member := range set.Members {
		members[i], _ = member.(T)
	}
	return members
}
