package controller

import (
	"context"
	"slices"
	"sync"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

// consulters knows which objects depend on all the grants, or all the policies, of a
// namespace. Nothing names those: they name what they apply to. An object is entered
// here before it reads the cache, so no change falls between the two.
type consulters struct {
	mu         sync.Mutex
	namespaces map[consultation][]string
}

type consultation struct {
	by   object.ID
	kind object.Kind
}

// set records that an object depends on a kind in the namespaces of the targets, and in no other.
func (c *consulters) set(by object.ID, kind object.Kind, targets []object.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(targets) == 0 {
		delete(c.namespaces, consultation{by, kind})
		return
	}
	if c.namespaces == nil {
		c.namespaces = map[consultation][]string{}
	}
	c.namespaces[consultation{by, kind}] = namespacesOf(targets)
}

func (c *consulters) forget(by object.ID) {
	c.set(by, object.ReferenceGrant, nil)
	c.set(by, object.BackendTLSPolicy, nil)
}

// of returns the objects that a change may concern. One without a namespace concerns all.
func (c *consulters) of(changed object.ID) (ids []object.ID) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for key, namespaces := range c.namespaces {
		if key.kind == changed.Kind && (changed.Namespace == "" || slices.Contains(namespaces, changed.Namespace)) {
			ids = append(ids, key.by)
		}
	}
	return ids
}

func namespacesOf(ids []object.ID) []string {
	namespaces := make([]string, len(ids))
	for i, id := range ids {
		namespaces[i] = id.Namespace
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces)
}

func (c *Controllers) reconcileConsulters(changed object.ID) {
	for _, id := range c.consulters.of(changed) {
		c.work.affected(id, changed)
	}
}

// undeliveredIn is undelivered for the kinds that are consulted. It names an object in the
// namespaces of the targets that matters to id, and that the API server has in a version that the cache lacks.
func (c *Controllers) undeliveredIn(ctx context.Context, id object.ID, kind object.Kind, targets []object.ID, matters func(object.Object) bool) string {
	if c.client == nil || len(targets) == 0 || c.work.isInitial(id) {
		return ""
	}
	ctx, cancel := context.WithDeadline(ctx, c.work.changedAt(id).Add(maxWatchLag))
	defer cancel()
	for _, namespace := range namespacesOf(targets) {
		if !c.watches(object.ID{Kind: kind, Namespace: namespace}) {
			continue
		}
		live, _ := c.client.List(ctx, cluster.Watch{Kind: kind}, namespace) // If it fails, the cache is all there is to go by.
		for _, obj := range live {
			if known := c.cache.Get(object.IDOf(obj)); matters(obj) && (known == nil || !matters(known)) {
				return object.IDOf(obj).String()
			}
		}
	}
	return ""
}
