package admission

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// indexKey is the hash of a name, a credential or a reference, so the index holds no Secret's value.
// A collision only has one more object looked at.
type indexKey uint64

var indexSeed = maphash.MakeSeed()

func referenceKey(ref reftrack.Ref) indexKey { return indexKey(maphash.Comparable(indexSeed, ref)) }

func claimKey(what, value string) indexKey {
	return indexKey(maphash.Comparable(indexSeed, [2]string{what, value}))
}

func nameKeys(consumer *kongv1.KongConsumer) (keys []indexKey) {
	if consumer.Username != "" {
		keys = append(keys, claimKey("username", consumer.Username))
	}
	if consumer.CustomID != "" {
		keys = append(keys, claimKey("custom_id", consumer.CustomID))
	}
	return keys
}

// credentialKey returns the key of a credential that only one consumer can have. The Secret may be nil.
func credentialKey(secret *reftrack.Object) (key indexKey, isExclusive bool) {
	if secret == nil {
		return 0, false
	}
	c, err := credentials.Parse(secret)
	if err != nil || c.Type == model.ACL {
		return 0, false
	}
	return claimKey(string(c.Type), strings.TrimSpace(c.Identity)), true
}

// index finds our plugins and consumers by what they claim and reference. The zero value is ready to use.
type index struct {
	mu      sync.Mutex
	entries map[object.ID]*indexEntry
	byKey   map[indexKey][]*indexEntry
}

type indexEntry struct {
	object object.Object
	// keys are sorted.
	keys []indexKey
}

func isIndexed(kind object.Kind) bool {
	return kind == object.KongConsumer || kind == object.KongPlugin || kind == object.KongClusterPlugin
}

// Stored implements [store.Observer].
func (x *index) Stored(id object.ID, version *store.Version, secrets reftrack.Results) {
	if !isIndexed(id.Kind) {
		return
	}
	var keys []indexKey
	for _, ref := range version.Secrets {
		keys = append(keys, referenceKey(ref))
	}
	if consumer, ok := version.Object.(*kongv1.KongConsumer); ok {
		keys = append(keys, nameKeys(consumer)...)
		for _, secret := range secrets {
			if key, isExclusive := credentialKey(secret.Object); isExclusive && version.Holds(secret.Ref) {
				keys = append(keys, key)
			}
		}
	}
	slices.Sort(keys)
	x.set(id, version.Object, slices.Compact(keys))
}

// Deleted implements [store.Observer].
func (x *index) Deleted(id object.ID) {
	if isIndexed(id.Kind) {
		x.set(id, nil, nil)
	}
}

func (x *index) set(id object.ID, obj object.Object, keys []indexKey) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if old := x.entries[id]; old != nil {
		if slices.Equal(old.keys, keys) {
			old.object = obj
			return
		}
		delete(x.entries, id)
		for _, key := range old.keys {
			x.byKey[key] = slices.DeleteFunc(x.byKey[key], func(entry *indexEntry) bool { return entry == old })
			if len(x.byKey[key]) == 0 {
				delete(x.byKey, key)
			}
		}
	}
	if len(keys) == 0 {
		return
	}
	if x.entries == nil {
		x.entries, x.byKey = map[object.ID]*indexEntry{}, map[indexKey][]*indexEntry{}
	}
	entry := &indexEntry{object: obj, keys: keys}
	x.entries[id] = entry
	for _, key := range keys {
		x.byKey[key] = append(x.byKey[key], entry)
	}
}

// find returns the objects that have any of the keys, oldest first.
func (x *index) find(keys ...indexKey) (found []object.Object) {
	x.mu.Lock()
	seen := map[*indexEntry]bool{}
	for _, key := range keys {
		for _, entry := range x.byKey[key] {
			if !seen[entry] {
				seen[entry] = true
				found = append(found, entry.object)
			}
		}
	}
	x.mu.Unlock()
	slices.SortFunc(found, object.OldestFirst)
	return found
}
