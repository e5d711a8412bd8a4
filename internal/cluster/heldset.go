package cluster

import (
	"reflect"
	"time"

	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
)

// heldSet is the Services, or the EndpointSlices, of the Service names that somebody holds. It does no I/O and has no lock.
//
// It is fed by a watch, whose events about other names it drops, and by reads, which bring a newly held name up to date.
// The two keep no order, so versions decide: a read stands for every event up to its own version, and later events win over it.
type heldSet struct {
	kind    object.Kind
	objects toolscache.Indexer
	names   map[types.NamespacedName]*heldName
	// reads are those under way.
	reads map[*read]bool
	// outdated counts the names that are.
	outdated int
}

// heldName is the state of one Service's name.
type heldName struct {
	service types.NamespacedName
	// version is that of the last read, and readAt when that began. The time is zero until one has succeeded.
	version string
	readAt  time.Time
	// err is why the last read has failed, and failures counts how many have in a row.
	err      error
	failures uint8
	// holders has a bit for each Holder.
	holders uint8
	// busy is true from the request for a read until one succeeds.
	busy bool
	// outdated is true if the watch has lost its position since the last read.
	outdated bool
	// dropped is true once nobody holds it. A queue or a read may still have it.
	dropped bool
}

// read is one attempt to bring some names up to date.
type read struct {
	// namespace is empty if the names are of several.
	namespace string
	names     map[types.NamespacedName]*heldName
	// byList is true if all objects of the namespace are to be listed, instead of being selected by name.
	byList bool
	began  time.Time
	// overtaken has the version of the last event about each object since the read began.
	overtaken map[types.NamespacedName]string
}

func newHeldSet(kind object.Kind) *heldSet {
	return &heldSet{
		kind: kind, objects: toolscache.NewIndexer(toolscache.MetaNamespaceKeyFunc, indexesOf(kind)),
		names: map[types.NamespacedName]*heldName{}, reads: map[*read]bool{},
	}
}

// serviceOf returns the name of a Service, or of the one that an EndpointSlice belongs to.
func (h *heldSet) serviceOf(obj object.Object) types.NamespacedName {
	if h.kind == object.Service {
		return client.ObjectKeyFromObject(obj)
	}
	return types.NamespacedName{Namespace: obj.GetNamespace(), Name: ServiceOf(obj).Name}
}

// objectsOf returns what is held under a name, sorted by name, including objects that only a finalizer keeps.
func (h *heldSet) objectsOf(service types.NamespacedName) []object.Object {
	if h.kind == object.EndpointSlice {
		return slicesOf(h.objects, object.ID{Kind: object.Service, Namespace: service.Namespace, Name: service.Name})
	}
	item, _, _ := h.objects.GetByKey(service.String())
	if obj, found := item.(object.Object); found {
		return []object.Object{obj}
	}
	return nil
}

// heldAs returns the held object that has the name of obj, and the name that it is held under. Both are nil if there is none.
func (h *heldSet) heldAs(obj object.Object) (object.Object, *heldName) {
	item, _, _ := h.objects.Get(obj)
	held, found := item.(object.Object)
	if !found {
		return nil, nil
	}
	return held, h.names[h.serviceOf(held)]
}

// drop lets go of a name and its objects.
func (h *heldSet) drop(name *heldName) {
	for _, obj := range h.objectsOf(name.service) {
		_ = h.objects.Delete(obj) // An indexer fails only for a value that has no name.
	}
	h.markOutdated(name, false)
	name.dropped = true
	delete(h.names, name.service)
}

// observe takes an event, and returns the names whose objects it has changed. An EndpointSlice can move from one to another.
func (h *heldSet) observe(obj object.Object, deleted bool) (changed []*heldName) {
	version := obj.GetResourceVersion()
	for r := range h.reads {
		if r.namespace == "" || r.namespace == obj.GetNamespace() {
			r.overtaken[client.ObjectKeyFromObject(obj)] = version
		}
	}
	held, from := h.heldAs(obj)
	if from != nil && from.hasRead(version) {
		return nil
	}
	to := h.names[h.serviceOf(obj)]
	switch {
	case to != nil && !deleted && !to.hasRead(version):
		_ = h.objects.Update(obj)
		if from != nil && from != to {
			return []*heldName{from, to}
		}
		return []*heldName{to}
	case from != nil:
		_ = h.objects.Delete(held)
		return []*heldName{from}
	default:
		return nil
	}
}

// hasRead reports whether the last read of the name has had the change of that version already.
func (n *heldName) hasRead(version string) bool {
	return version == n.version || resume.Older(version, n.version)
}

func (h *heldSet) begin(r *read) {
	r.began, r.overtaken = time.Now(), map[types.NamespacedName]string{}
	h.reads[r] = true
}

// end reports whether the answer to a read counts. It does not if the watch has lost its position meanwhile.
func (h *heldSet) end(r *read) (counts bool) {
	counts = h.reads[r]
	delete(h.reads, r)
	return counts
}

// accept takes what a read has found for its names at a version. It returns those, and any that has lost an object to them.
func (h *heldSet) accept(r *read, found []object.Object, version string) (changed []*heldName) {
	isOvertaken := func(obj object.Object) bool {
		return resume.Older(version, r.overtaken[client.ObjectKeyFromObject(obj)])
	}
	listed := make(map[types.NamespacedName]bool, len(found))
	for _, obj := range found {
		to := r.names[h.serviceOf(obj)]
		held, from := h.heldAs(obj)
		if to.dropped || isOvertaken(obj) || from != nil && resume.Older(version, from.version) {
			continue
		}
		listed[client.ObjectKeyFromObject(obj)] = true
		if from != nil && from != to {
			changed = append(changed, from)
		}
		if !reflect.DeepEqual(held, obj) { // An equal copy would only look like a change.
			_ = h.objects.Update(obj)
		}
	}
	for _, name := range r.names {
		if name.dropped {
			continue
		}
		for _, obj := range h.objectsOf(name.service) {
			if !listed[client.ObjectKeyFromObject(obj)] && !isOvertaken(obj) {
				_ = h.objects.Delete(obj)
			}
		}
		name.version, name.readAt, name.err, name.failures, name.busy = version, r.began, nil, 0, false
		h.markOutdated(name, false)
		changed = append(changed, name)
	}
	return changed
}

// losePosition is for a watch that starts anew. Any name may have changed unseen,
// and after a restore of etcd the versions that are known say nothing of those to come.
func (h *heldSet) losePosition() {
	clear(h.reads)
	for _, name := range h.names {
		name.version = ""
		h.markOutdated(name, !name.readAt.IsZero())
	}
}

func (h *heldSet) markOutdated(name *heldName, outdated bool) {
	switch {
	case outdated && !name.outdated:
		h.outdated++
	case !outdated && name.outdated:
		h.outdated--
	}
	name.outdated = outdated
}
