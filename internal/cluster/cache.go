// Package cluster mirrors the API server's objects in memory, cut down to what
// Refgate reads, and makes the few live requests that it needs besides.
package cluster

import (
	"maps"
	"slices"
	"strings"
	"sync"

	discoveryv1 "k8s.io/api/discovery/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// Cache holds the latest version of each mirrored object, whether or not it is
// ours. It hands out its own copies, which must not be changed.
type Cache struct {
	mu        sync.RWMutex
	objects   map[object.Kind]map[types.NamespacedName]object.Object
	endpoints map[types.NamespacedName][]*discoveryv1.EndpointSlice // By Service, sorted by name.
	forbidden map[object.ID]bool                                    // By kind and namespace.
	listeners []func(object.ID)
}

// NewCache returns an empty cache.
func NewCache() *Cache {
	return &Cache{
		forbidden: map[object.ID]bool{},
		objects:   map[object.Kind]map[types.NamespacedName]object.Object{},
		endpoints: map[types.NamespacedName][]*discoveryv1.EndpointSlice{},
	}
}

// OnChange has listener called for each object that is added, changed or removed
// from now on. A change to an EndpointSlice is announced under its Service's name.
//
// The call is made before any reader can see the change, which an informer does
// not promise: whoever finds an object here knows that it has been announced. In
// return the listener must be quick and must not call the cache.
func (c *Cache) OnChange(listener func(object.ID)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.listeners = append(c.listeners, listener)
}

// Get returns the object, or nil.
func (c *Cache) Get(id object.ID) object.Object {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.objects[id.Kind][keyOf(id)]
}

// List returns the objects of a kind, in no order.
func (c *Cache) List(kind object.Kind) []object.Object {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return slices.AppendSeq(make([]object.Object, 0, len(c.objects[kind])), maps.Values(c.objects[kind]))
}

// EndpointSlices returns the slices of a Service.
func (c *Cache) EndpointSlices(namespace, service string) []*discoveryv1.EndpointSlice {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.endpoints[types.NamespacedName{Namespace: namespace, Name: service}]
}

// IsForbidden reports whether an optional kind looks empty in a namespace only because we may not list it.
func (c *Cache) IsForbidden(kind object.Kind, namespace string) bool {
	c.mu.RLock()
	defer c.mu.RUnlock()
	return c.forbidden[object.ID{Kind: kind}] || c.forbidden[object.ID{Kind: kind, Namespace: namespace}]
}

// setForbidden announces a change under an ID that has no name.
func (c *Cache) setForbidden(kind object.Kind, namespace string, forbidden bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if id := (object.ID{Kind: kind, Namespace: namespace}); c.forbidden[id] != forbidden {
		c.forbidden[id] = forbidden
		c.announceLocked(id)
	}
}

// Put trims obj, which becomes the cache's own, and adds it.
func (c *Cache) Put(obj object.Object) {
	trim(obj)
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setLocked(object.IDOf(obj), obj)
}

// Delete removes an object.
func (c *Cache) Delete(id object.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.setLocked(id, nil)
}

// replace makes objects, already trimmed, all there is of a kind in a namespace, or in all if it is empty.
func (c *Cache) replace(kind object.Kind, namespace string, objects []object.Object) {
	c.mu.Lock()
	defer c.mu.Unlock()
	stale := maps.Clone(c.objects[kind])
	for _, obj := range objects {
		id := object.IDOf(obj)
		old, known := stale[keyOf(id)]
		if !known || old.GetResourceVersion() != obj.GetResourceVersion() {
			c.setLocked(id, obj)
		}
		delete(stale, keyOf(id))
	}
	for key := range stale {
		if namespace == "" || key.Namespace == namespace {
			c.setLocked(object.ID{Kind: kind, Namespace: key.Namespace, Name: key.Name}, nil)
		}
	}
}

func (c *Cache) setLocked(id object.ID, obj object.Object) {
	table, ok := c.objects[id.Kind]
	if !ok {
		table = map[types.NamespacedName]object.Object{}
		c.objects[id.Kind] = table
	}
	old := table[keyOf(id)]
	if obj == nil {
		delete(table, keyOf(id))
	} else {
		table[keyOf(id)] = obj
	}
	if id.Kind != object.EndpointSlice {
		c.announceLocked(id)
		return
	}
	if slice, ok := old.(*discoveryv1.EndpointSlice); ok {
		c.editEndpointsLocked(slice, func(list []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
			return slices.DeleteFunc(list, func(s *discoveryv1.EndpointSlice) bool { return s == slice })
		})
	}
	if slice, ok := obj.(*discoveryv1.EndpointSlice); ok {
		c.editEndpointsLocked(slice, func(list []*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice {
			list = append(list, slice)
			slices.SortFunc(list, func(a, b *discoveryv1.EndpointSlice) int { return strings.Compare(a.Name, b.Name) })
			return list
		})
	}
}

// editEndpointsLocked edits a copy of the list that slice belongs in, since readers may hold the list itself.
func (c *Cache) editEndpointsLocked(slice *discoveryv1.EndpointSlice, edit func([]*discoveryv1.EndpointSlice) []*discoveryv1.EndpointSlice) {
	service := types.NamespacedName{Namespace: slice.Namespace, Name: slice.Labels[discoveryv1.LabelServiceName]}
	if service.Name == "" {
		return
	}
	if c.endpoints[service] = edit(slices.Clone(c.endpoints[service])); len(c.endpoints[service]) == 0 {
		delete(c.endpoints, service)
	}
	c.announceLocked(object.ID{Kind: object.EndpointSlice, Namespace: service.Namespace, Name: service.Name})
}

func (c *Cache) announceLocked(id object.ID) {
	for _, listener := range c.listeners {
		listener(id)
	}
}

func keyOf(id object.ID) types.NamespacedName {
	return types.NamespacedName{Namespace: id.Namespace, Name: id.Name}
}
