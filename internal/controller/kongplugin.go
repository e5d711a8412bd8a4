package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// reconcileKongPlugin stores every KongPlugin: the kind has no class.
func (c *Controllers) reconcileKongPlugin(ctx context.Context, id object.ID) outcome {
	plugin, ok := cached[*kongv1.KongPlugin](c, id)
	if !ok {
		return c.release(id)
	}
	return c.admit(ctx, plugin, references.KongPlugin(plugin))
}
