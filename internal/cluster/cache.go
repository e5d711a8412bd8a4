// Package cluster keeps the API server's objects in memory, cut down to what
// Refgate reads, and makes the few live requests that it needs besides.
package cluster

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/refgate/refgate/internal/object"
)

// Cache has the latest version of each listed object, and of the Services and EndpointSlices that a Holder
// holds. One that only a finalizer keeps counts as gone. It hands out its own copies, which must not be changed.
//
// It reads the informers' indexes directly. controller-runtime's reader would
// copy each object, and would block on a kind whose CRD is not installed.
type Cache struct {
	// indexers are by kind and namespace. One for the empty namespace has all.
	indexers map[object.Kind]map[string]toolscache.Indexer
	// followers are by kind and namespace too.
	followers map[object.Kind]map[string]*follower
	holders   []*Holder
	sieves    map[object.Kind][]*sieve
}

// NewFixedCache returns a cache that no API server is behind. It trims the objects, which become its own.
func NewFixedCache(objects ...object.Object) *Cache {
	c := &Cache{
		indexers: map[object.Kind]map[string]toolscache.Indexer{}, followers: map[object.Kind]map[string]*follower{},
		sieves: map[object.Kind][]*sieve{},
	}
	for _, obj := range objects {
		trim(obj)
		kind := object.IDOf(obj).Kind
		if c.indexers[kind] == nil {
			c.add(kind, "", toolscache.NewIndexer(toolscache.MetaNamespaceKeyFunc, indexesOf(kind)))
		}
		_ = c.indexers[kind][""].Add(obj) // It fails only for a value that has no name.
	}
	return c
}

func (c *Cache) add(kind object.Kind, namespace string, indexer toolscache.Indexer) {
	if c.indexers[kind] == nil {
		c.indexers[kind] = map[string]toolscache.Indexer{}
	}
	c.indexers[kind][namespace] = indexer
}

func (c *Cache) addFollower(s *scope) {
	f, kind := newFollower(s, c.notify), s.spec.Kind
	if c.followers[kind] == nil {
		c.followers[kind] = map[string]*follower{}
	}
	c.followers[kind][s.namespace] = f
	c.add(kind, s.namespace, f.held.objects)
}

// Get returns the object of type T that a request names.
func Get[T object.Object](c *Cache, key types.NamespacedName) (obj T, found bool) {
	obj, found = c.Get(object.ID{Kind: object.KindFor[T](), Namespace: key.Namespace, Name: key.Name}).(T)
	return obj, found
}

// Get returns the object, or nil.
func (c *Cache) Get(id object.ID) object.Object {
	indexer := inNamespace(c.indexers[id.Kind], id.Namespace)
	if indexer == nil {
		return nil
	}
	item, _, _ := indexer.GetByKey(toolscache.NewObjectName(id.Namespace, id.Name).String())
	if obj, found := item.(object.Object); found && !object.IsDeleted(obj) {
		return obj
	}
	return nil
}

// Exists reports whether the cache has that very object, or had it until it became another controller's.
func (c *Cache) Exists(id object.ID, uid types.UID) bool {
	if obj := c.Get(id); obj != nil && obj.GetUID() == uid {
		return true
	}
	name := types.NamespacedName{Namespace: id.Namespace, Name: id.Name}
	return slices.ContainsFunc(c.sieves[id.Kind], func(s *sieve) bool { return s.hasDeparted(name, uid) })
}

// List returns the objects of a kind, in no order.
func (c *Cache) List(kind object.Kind) (objects []object.Object) {
	for _, indexer := range c.indexers[kind] {
		objects = appendLive(objects, indexer.List())
	}
	return objects
}

// Counts returns how many objects of each kind are in memory.
func (c *Cache) Counts() map[object.Kind]int {
	counts := map[object.Kind]int{}
	for kind, indexers := range c.indexers {
		for _, indexer := range indexers {
			counts[kind] += len(indexer.ListKeys())
		}
	}
	return counts
}

// byIndex returns the objects of a kind that an index has under a key. It looks in one namespace, or in all if that is empty.
func (c *Cache) byIndex(kind object.Kind, namespace, index, key string) (objects []object.Object) {
	lookIn := func(indexer toolscache.Indexer) {
		items, _ := indexer.ByIndex(index, key) // It fails only for an index that the kind does not have.
		objects = appendLive(objects, items)
	}
	if namespace == "" {
		for _, indexer := range c.indexers[kind] {
			lookIn(indexer)
		}
	} else if indexer := inNamespace(c.indexers[kind], namespace); indexer != nil {
		lookIn(indexer)
	}
	return objects
}

// inNamespace picks the value for a namespace, or else the one for all.
func inNamespace[T any](byNamespace map[string]T, namespace string) T {
	if value, found := byNamespace[namespace]; found {
		return value
	}
	return byNamespace[""]
}

func appendLive(objects []object.Object, items []any) []object.Object {
	objects = slices.Grow(objects, len(items))
	for _, item := range items {
		if obj, ok := item.(object.Object); ok && !object.IsDeleted(obj) {
			objects = append(objects, obj)
		}
	}
	return objects
}
