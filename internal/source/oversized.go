package source

import (
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// Oversized is a route object whose latest version is served only as an outline.
type Oversized struct {
	Latest  object.Object
	Outline model.Outline
	// HeldBack is true if the graph has an earlier version, which is served as usual. Otherwise nothing but the outline is.
	HeldBack bool
}

// IsClosed reports whether the object has only its outline. It is false for a nil Oversized.
func (o *Oversized) IsClosed() bool { return o != nil && !o.HeldBack }

// PluginsOfClosed returns the plugins that the closed oversized routes and their Services name.
// A consumer that names one too must not get it everywhere just because those routes are closed.
func (r *Reader) PluginsOfClosed() (names []model.PluginName) {
	for id, oversized := range r.Oversized {
		if !oversized.IsClosed() {
			continue
		}
		refs := references.Of(oversized.Latest)
		names = append(names, grantedPlugins(r, oversized.Latest, refs.Plugins)...)
		for _, used := range slices.Compact(slices.SortedFunc(slices.Values(refs.Uses), object.ID.Compare)) {
			if svc := r.Graph.Object(used); svc != nil && r.IsGranted(id, used) {
				names = append(names, grantedPlugins(r, svc, annotations.Plugins(svc))...)
			}
		}
	}
	return names
}
