package references

import (
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
)

// Foreign returns the references that need a ReferenceGrant when they are made from a
// namespace, sorted. Those of a cluster-scoped object, whose namespace is empty, need none.
func (s Set) Foreign(namespace string) (ids []object.ID) {
	add := func(id object.ID) {
		if namespace != "" && id.Namespace != namespace {
			ids = append(ids, id)
		}
	}
	for _, held := range s.Held {
		add(object.IDOfRef(held.Ref))
	}
	for _, id := range s.Uses {
		add(id)
	}
	for _, plugin := range s.Plugins {
		add(pluginID(plugin))
	}
	slices.SortFunc(ids, object.ID.Compare)
	return slices.Compact(ids)
}

// Without returns the set less the references to some objects.
func (s Set) Without(ids []object.ID) Set {
	if len(ids) > 0 {
		s.Held = slices.DeleteFunc(slices.Clone(s.Held), func(r Reference) bool { return slices.Contains(ids, object.IDOfRef(r.Ref)) })
		s.Uses = slices.DeleteFunc(slices.Clone(s.Uses), func(id object.ID) bool { return slices.Contains(ids, id) })
		s.Plugins = slices.DeleteFunc(slices.Clone(s.Plugins), func(p annotations.PluginName) bool { return slices.Contains(ids, pluginID(p)) })
	}
	return s
}

func pluginID(plugin annotations.PluginName) object.ID {
	return object.ID{Kind: object.KongPlugin, Namespace: plugin.Namespace, Name: plugin.Name}
}
