package store

import "maps"

// table is a map that is copied on the first write after a snapshot has taken it.
// A snapshot thus costs nothing for the tables that do not change.
type table[K comparable, V any] struct {
	m      map[K]V
	shared bool
}

func (t *table[K, V]) share() map[K]V {
	t.shared = true
	return t.m
}

func (t *table[K, V]) set(key K, value V) { t.own()[key] = value }

func (t *table[K, V]) delete(key K) { delete(t.own(), key) }

func (t *table[K, V]) own() map[K]V {
	switch {
	case t.m == nil:
		t.m = map[K]V{}
	case t.shared:
		t.m = maps.Clone(t.m)
	}
	t.shared = false
	return t.m
}
