package controller

import (
	"context"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

func (c *Controllers) reconcileKongClusterPlugin(ctx context.Context, id object.ID) outcome {
	plugin, ok := cached[*kongv1.KongClusterPlugin](c, id)
	if !ok || !c.hasOurClass(plugin, nil) {
		return c.release(id)
	}
	return c.admit(ctx, plugin, references.KongClusterPlugin(plugin))
}

func (c *Controllers) globalPlugins() (ids []object.ID) {
	for _, plugin := range c.cache.List(object.KongClusterPlugin) {
		if annotations.IsGlobal(plugin) {
			ids = append(ids, object.IDOf(plugin))
		}
	}
	return ids
}
