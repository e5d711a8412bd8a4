package store

import (
	"slices"

	"github.com/refgate/refgate/internal/object"
)

// versions is the latest version of each object, and the earlier ones of those that have an unfinished edit.
type versions struct {
	// revision is the highest that has been given out.
	revision uint64
	// initial is the highest that was given out while the store was loading.
	initial uint64
	latest  map[object.Kind]*kindTable
	edits   table[object.ID, Edit]
}

// add makes a version the latest of an object, under a new revision.
func (v *versions) add(id object.ID, version *Version) {
	v.revision++
	version.Revision = v.revision
	v.replace(id, version)
}

// replace makes a version the latest of an object, under the revision that it has.
func (v *versions) replace(id object.ID, version *Version) {
	v.tableOf(id.Kind).set(keyOf(id), version)
}

func (v *versions) delete(id object.ID) {
	v.edits.delete(id)
	v.tableOf(id.Kind).delete(keyOf(id))
}

func (v *versions) latestOf(id object.ID) *Version { return v.tableOf(id.Kind).m[keyOf(id)] }

// allOf returns the versions of an object, oldest first.
func (v *versions) allOf(id object.ID) []*Version {
	latest := v.latestOf(id)
	if latest == nil {
		return nil
	}
	return append(slices.Clip(v.edits.m[id].Earlier), latest)
}

func (v *versions) tableOf(kind object.Kind) *kindTable {
	t, ok := v.latest[kind]
	if !ok {
		t = &kindTable{}
		v.latest[kind] = t
	}
	return t
}
