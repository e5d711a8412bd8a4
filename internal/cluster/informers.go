package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/go-logr/logr"
	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/refgate/refgate/internal/object"
)

// Watch asks for one kind to be listed and watched.
type Watch struct {
	Kind object.Kind
	// Namespaces limits a namespaced kind. Empty means all.
	Namespaces []string
	// LabelSelector is applied by the server.
	LabelSelector string
	// KeptLabels stay on the objects, besides the few that always do.
	KeptLabels []string
	// Optional kinds do not hold up the start while they are forbidden.
	Optional bool
	// Quiet is for an optional kind that many healthy installs may not list, so that it is no error to log.
	Quiet bool
	// Forgone, if set, says what an install does without if it may not list a Quiet kind. It is logged at the default level.
	Forgone string
	// Requires, if set, is a custom kind without whose CRD this one is not watched.
	Requires object.Kind
	// ByReference is for Services and EndpointSlices. Only those are kept that a Holder asks for.
	ByReference bool
}

// Scopes returns the namespaces to list the kind in, where an empty one stands for all.
func (w Watch) Scopes() []string {
	if len(w.Namespaces) == 0 || w.Kind.Type().ClusterScoped {
		return []string{""}
	}
	return w.Namespaces
}

// Informers keep a Cache in step with the API server. They run in controller-runtime's
// cache, of which there is one per namespace, and each gets its objects from a listWatch.
// A kind that is kept by reference has followers instead.
type Informers struct {
	Cache  *Cache
	Health *Health

	caches      []cache.Cache
	informers   map[object.Kind][]*informer
	listWatches map[object.Kind][]*listWatch
}

// NewInformers returns informers for the given kinds. A watch that has been open for
// between renewal/2 and renewal is resumed, in case it has silently stalled.
func NewInformers(client *Client, watches []Watch, renewal time.Duration, log logr.Logger) (*Informers, error) {
	i := &Informers{
		Cache: NewFixedCache(), Health: newHealth(), informers: map[object.Kind][]*informer{}, listWatches: map[object.Kind][]*listWatch{},
	}
	byNamespace := map[string]map[object.Kind]*listWatch{}
	for _, w := range watches {
		for _, namespace := range w.Scopes() {
			s := &scope{client: client, spec: w, namespace: namespace, renewal: renewal, health: i.Health.add(w, namespace, log)}
			if w.ByReference {
				i.Cache.addFollower(s)
				continue
			}
			if byNamespace[namespace] == nil {
				byNamespace[namespace] = map[object.Kind]*listWatch{}
			}
			l := &listWatch{scope: s}
			byNamespace[namespace][w.Kind] = l
			i.listWatches[w.Kind] = append(i.listWatches[w.Kind], l)
		}
	}
	for namespace, listWatches := range byNamespace {
		if err := i.addCache(client, namespace, listWatches); err != nil {
			return nil, fmt.Errorf("creating the cache of Kubernetes objects: %w", err)
		}
	}
	return i, nil
}

func (i *Informers) addCache(client *Client, namespace string, listWatches map[object.Kind]*listWatch) error {
	// A mapper that asked the API server would fail for a CRD that is not installed yet.
	scheme, mapper := runtime.NewScheme(), meta.NewDefaultRESTMapper(nil)
	for kind := range listWatches {
		t := kind.Type()
		version := schema.GroupVersion{Group: t.Group, Version: t.Versions[0]}
		scheme.AddKnownTypes(version, t.Object, t.List)
		mapper.Add(version.WithKind(string(kind)), meta.RESTScopeNamespace)
	}
	newInformer := func(
		_ toolscache.ListerWatcher, example runtime.Object, _ time.Duration, _ toolscache.Indexers,
	) toolscache.SharedIndexInformer {
		obj, _ := example.(object.Object)
		kind := object.IDOf(obj).Kind
		shared := toolscache.NewSharedIndexInformer(listWatches[kind], example, 0, indexesOf(kind))
		own := &informer{SharedIndexInformer: shared, health: listWatches[kind].health}
		listWatches[kind].beforeFirstList, listWatches[kind].held = own.connect, shared.GetStore()
		i.informers[kind] = append(i.informers[kind], own)
		i.Cache.add(kind, namespace, shared.GetIndexer())
		return shared
	}
	c, err := cache.New(client.config, cache.Options{
		HTTPClient:  client.http,
		Scheme:      scheme,
		Mapper:      mapper,
		NewInformer: newInformer,
		// The listWatch has logged the failure already, and logs a run of them once.
		DefaultWatchErrorHandler: func(context.Context, *toolscache.Reflector, error) {},
	})
	if err != nil {
		return err
	}
	i.caches = append(i.caches, c)
	for kind := range listWatches {
		if _, err := c.GetInformer(context.Background(), kind.Type().Object); err != nil {
			return err
		}
	}
	return nil
}

// Start lists and watches until ctx ends.
func (i *Informers) Start(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	for _, c := range i.caches {
		group.Go(func() error { return c.Start(ctx) })
	}
	for _, followers := range i.Cache.followers {
		for _, f := range followers {
			group.Go(func() error {
				f.run(ctx)
				return nil
			})
		}
	}
	return group.Wait()
}

// NeedLeaderElection tells a manager to run the informers on every replica.
func (*Informers) NeedLeaderElection() bool { return false }

// Source returns the changes to a kind in all watched namespaces, for a controller. A kind that is not watched has none.
func (i *Informers) Source(kind object.Kind, toRequests handler.EventHandler, predicates ...predicate.Predicate) source.Source {
	return source.Func(func(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		for _, inf := range i.informers[kind] {
			changes := source.Informer{Informer: inf, Handler: toRequests, Predicates: predicates}
			if err := changes.Start(ctx, queue); err != nil {
				return err
			}
		}
		return nil
	})
}

// OnChange has listener called for each object of a kind that is added, changed or removed. The listener must be quick.
func (i *Informers) OnChange(kind object.Kind, listener func(object.ID)) {
	notify := func(item any) {
		if name, err := toolscache.DeletionHandlingObjectToName(item); err == nil {
			listener(object.ID{Kind: kind, Namespace: name.Namespace, Name: name.Name})
		}
	}
	for _, inf := range i.informers[kind] {
		inf.add(toolscache.ResourceEventHandlerFuncs{AddFunc: notify, UpdateFunc: func(_, item any) { notify(item) }, DeleteFunc: notify})
	}
}
