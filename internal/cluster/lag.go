package cluster

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/object"
)

const (
	// lagTimeout limits a request that a reconciler makes to see whether the cache is behind.
	lagTimeout = 3 * time.Second
	// listReuse is how long one list serves further callers. Without that, a
	// thousand new routes would each list the thousand policies that came with them.
	listReuse = time.Second
	// policyListSpacing keeps a burst of new routes from listing BackendTLSPolicies without a pause.
	// Grants have none: a route's own reconcile lists them, and other routes would queue behind its wait.
	policyListSpacing = 50 * time.Millisecond
)

// Lag finds the objects that the API server has and a watch has yet to deliver. It is safe for concurrent use.
type Lag struct {
	client *Client
	cache  *Cache

	mu    sync.Mutex
	lists map[object.ID]*liveList // By kind and namespace.
}

// liveList is one list of a kind in a namespace. Its other fields are set when done is closed.
type liveList struct {
	begins time.Time
	done   chan struct{}
	ended  time.Time
	ahead  []listed
	err    error
}

// listed is an object that the cache lacked, or had in another generation.
type listed struct {
	live object.Object
	// before is what the cache had when the list began, or nil.
	before object.Object
}

// NewLag returns a Lag for a cache.
func NewLag(client *Client, cache *Cache) *Lag {
	return &Lag{client: client, cache: cache, lists: map[object.ID]*liveList{}}
}

// Exists reports whether the API server has an object.
func (l *Lag) Exists(ctx context.Context, id object.ID) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, lagTimeout)
	defer cancel()
	live, err := l.client.Find(ctx, id)
	if errors.Is(err, ErrNotInstalled) {
		return false, nil
	}
	return live != nil && !object.IsDeleted(live), err
}

// Undelivered returns the objects of a namespace that the API server had at some time
// after the given one, and that the cache still lacks or has in an older generation.
func (l *Lag) Undelivered(ctx context.Context, kind object.Kind, namespace string, after time.Time) ([]object.Object, error) {
	list, isOurs := l.join(object.ID{Kind: kind, Namespace: namespace}, after)
	if isOurs {
		l.fill(ctx, list, kind, namespace)
	}
	<-list.done
	return l.stillUndelivered(list.ahead), list.err
}

// join returns a list that begins after the given time, and whether it is new, so that the caller has to make it.
func (l *Lag) join(scope object.ID, after time.Time) (list *liveList, isNew bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.lists, func(_ object.ID, list *liveList) bool {
		return !list.ended.IsZero() && time.Since(list.ended) > listReuse
	})
	begins := time.Now()
	switch last := l.lists[scope]; {
	case last == nil:
	case last.begins.After(after):
		return last, false
	case scope.Kind == object.BackendTLSPolicy:
		begins = begins.Add(max(0, policyListSpacing-time.Since(last.begins)))
	}
	l.lists[scope] = &liveList{begins: begins, done: make(chan struct{})}
	return l.lists[scope], true
}

func (l *Lag) fill(ctx context.Context, list *liveList, kind object.Kind, namespace string) {
	defer close(list.done)
	time.Sleep(time.Until(list.begins))
	ctx, cancel := context.WithTimeout(ctx, lagTimeout)
	defer cancel()
	list.ahead, list.err = l.listAhead(ctx, kind, namespace)
	l.mu.Lock()
	defer l.mu.Unlock()
	list.ended = time.Now()
}

// ListUndelivered is Undelivered with a list of its own, which may take as long as a first list. No namespace means all.
func (l *Lag) ListUndelivered(ctx context.Context, kind object.Kind, namespace string) ([]object.Object, error) {
	ahead, err := l.listAhead(ctx, kind, namespace)
	return l.stillUndelivered(ahead), err
}

func (l *Lag) listAhead(ctx context.Context, kind object.Kind, namespace string) (ahead []listed, err error) {
	before := map[object.ID]object.Object{}
	for _, obj := range l.cache.List(kind) {
		if namespace == "" || obj.GetNamespace() == namespace {
			before[object.IDOf(obj)] = obj
		}
	}
	objects, err := l.client.List(ctx, Watch{Kind: kind}, namespace)
	if errors.Is(err, ErrNotInstalled) {
		return nil, nil
	}
	for _, live := range objects {
		if obj := (listed{live: live, before: before[object.IDOf(live)]}); !l.isDelivered(obj) {
			ahead = append(ahead, obj)
		}
	}
	return ahead, err
}

func (l *Lag) stillUndelivered(ahead []listed) (objects []object.Object) {
	for _, obj := range ahead {
		if !l.isDelivered(obj) {
			objects = append(objects, obj.live)
		}
	}
	return objects
}

func (l *Lag) isDelivered(obj listed) bool {
	if object.IsDeleted(obj.live) {
		return true
	}
	switch cached := l.cache.Get(object.IDOf(obj.live)); {
	case cached == nil || cached.GetUID() != obj.live.GetUID():
		return false
	case cached.GetGeneration() > obj.live.GetGeneration():
		// That is a later edit only if it has come since the list began. Otherwise a restore of etcd has undone it.
		return cached != obj.before
	default:
		return object.SameSpec(cached, obj.live)
	}
}
