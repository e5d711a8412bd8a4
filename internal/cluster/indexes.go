package cluster

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

const (
	namespaceIndex = toolscache.NamespaceIndex
	serviceIndex   = "service"
	parentIndex    = "parent"
	grantIndex     = "grant"
	globalIndex    = "global"
)

// indexesOf returns the indexes of a kind. Each costs memory for every object, so a kind has only those that are read.
func indexesOf(kind object.Kind) toolscache.Indexers {
	indexes := toolscache.Indexers{}
	switch kind {
	case object.EndpointSlice:
		indexes[serviceIndex] = indexFunc(serviceOfSlice)
	case object.BackendTLSPolicy:
		indexes[serviceIndex] = indexFunc(servicesOfPolicy)
	case object.ReferenceGrant:
		indexes[grantIndex] = indexFunc(keysOfGrant)
	case object.KongClusterPlugin:
		indexes[globalIndex] = indexFunc(markOfGlobalPlugin)
	}
	if kind == object.ListenerSet || slices.Contains(gatewayapi.RouteKinds, kind) {
		indexes[parentIndex] = indexFunc(parentsOf)
	}
	if kind.MayNeedGrants() {
		indexes[namespaceIndex] = toolscache.MetaNamespaceIndexFunc
	}
	return indexes
}

func indexFunc[T object.Object](keys func(T) []string) toolscache.IndexFunc {
	return func(item any) ([]string, error) {
		obj, _ := item.(T)
		return keys(obj), nil
	}
}

// InNamespace returns the objects of a namespace, for a kind that [object.Kind.MayNeedGrants].
func (c *Cache) InNamespace(kind object.Kind, namespace string) []object.Object {
	return c.byIndex(kind, namespace, namespaceIndex, namespace)
}

// bucketOf spreads Services over a fixed number of keys. An index keeps a map for each
// key, and one for each Service of a large cluster would cost a tenth of the cache again.
func bucketOf(service object.ID) string {
	const buckets = 1024
	return strconv.FormatUint(maphash.Comparable(bucketSeed, service)%buckets, 36)
}

var bucketSeed = maphash.MakeSeed()

func serviceOfSlice(slice object.Object) []string { return []string{bucketOf(ServiceOf(slice))} }

// EndpointSlices returns the slices of a Service, sorted by name.
func (c *Cache) EndpointSlices(service object.ID) []object.Object {
	indexer := inNamespace(c.indexers[object.EndpointSlice], service.Namespace)
	if indexer == nil {
		return nil
	}
	return slices.DeleteFunc(slicesOf(indexer, service), object.IsDeleted)
}

// slicesOf returns the slices that an indexer has of a Service, sorted by name, including those that only a finalizer keeps.
func slicesOf(indexer toolscache.Indexer, service object.ID) (found []object.Object) {
	bucket, _ := indexer.ByIndex(serviceIndex, bucketOf(service)) // It fails only for an index that the kind does not have.
	for _, item := range bucket {
		if slice, ok := item.(object.Object); ok && ServiceOf(slice) == service {
			found = append(found, slice)
		}
	}
	slices.SortFunc(found, func(a, b object.Object) int { return strings.Compare(a.GetName(), b.GetName()) })
	return found
}

func servicesOfPolicy(policy *gatewayv1.BackendTLSPolicy) (keys []string) {
	for _, service := range gatewayapi.Targets(policy) {
		keys = append(keys, keyOf(service))
	}
	return keys
}

// Policies returns the BackendTLSPolicies that target a Service, oldest first.
func (c *Cache) Policies(service object.ID) []object.Object {
	found := c.byIndex(object.BackendTLSPolicy, service.Namespace, serviceIndex, keyOf(service))
	slices.SortFunc(found, object.OldestFirst)
	return found
}

func parentsOf(obj object.Object) (keys []string) {
	for _, parent := range gatewayapi.Parents(obj) {
		keys = append(keys, parent.String())
	}
	return keys
}

// Children returns the objects of a kind that name a parent, from all namespaces.
func (c *Cache) Children(kind object.Kind, parent object.ID) []object.Object {
	return c.byIndex(kind, "", parentIndex, parent.String())
}

func markOfGlobalPlugin(plugin object.Object) []string {
	if annotations.IsGlobal(plugin) {
		return []string{globalIndex}
	}
	return nil
}

// GlobalPlugins returns the KongClusterPlugins of any class that apply to every route.
func (c *Cache) GlobalPlugins() []object.Object {
	return c.byIndex(object.KongClusterPlugin, "", globalIndex, globalIndex)
}

// keysOfGrant has a key for each referrer's kind and namespace with each target. One that names no target has an empty name.
func keysOfGrant(grant *gatewayv1.ReferenceGrant) (keys []string) {
	for _, from := range grant.Spec.From {
		for _, to := range grant.Spec.To {
			keys = append(keys, grantKey(
				object.ID{Kind: object.Kind(from.Kind), Namespace: string(from.Namespace)},
				object.ID{Kind: object.Kind(to.Kind), Namespace: grant.Namespace, Name: string(ptr.Deref(to.Name, ""))},
			))
		}
	}
	return keys
}

func grantKey(from, to object.ID) string {
	return strings.Join([]string{string(from.Kind), from.Namespace, string(to.Kind), to.Namespace, to.Name}, "/")
}

// IsGranted reports whether a ReferenceGrant lets one object reference another.
func (c *Cache) IsGranted(from, to object.ID) bool {
	anyName := object.ID{Kind: to.Kind, Namespace: to.Namespace}
	for _, target := range []object.ID{to, anyName} {
		for _, obj := range c.byIndex(object.ReferenceGrant, to.Namespace, grantIndex, grantKey(from, target)) {
			// The key leaves out the API groups.
			if grant, ok := obj.(*gatewayv1.ReferenceGrant); ok && gatewayapi.Allows(grant, from, to) {
				return true
			}
		}
	}
	return false
}

func keyOf(id object.ID) string { return id.Namespace + "/" + id.Name }
