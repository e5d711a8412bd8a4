package translate

import (
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// pluginsInConfig returns the KongPlugins and KongClusterPlugins of which the model has an instance.
//
// An instance that merges several transformers names only the first. So while
// there is one, every usable plugin of its type that something names counts too.
func pluginsInConfig(m *model.Model, named []*model.Plugin) map[object.ID]bool {
	inConfig := make(map[object.ID]bool, len(named))
	mergedTypes := map[string]bool{}
	for _, instance := range m.Plugins {
		plugin := instance.Plugin
		if plugin.Owner.ID != (object.ID{}) {
			inConfig[plugin.Owner.ID] = true
		}
		if plugin.Merged {
			mergedTypes[plugin.Type] = true
		}
	}
	for _, plugin := range named {
		if plugin.Err == nil && mergedTypes[plugin.Type] {
			inConfig[plugin.Owner.ID] = true
		}
	}
	return inConfig
}
