package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// reconcileSettings serves the kinds that only hold settings for another object, and reference nothing.
func (c *Controllers) reconcileSettings(ctx context.Context, id object.ID) outcome {
	obj := c.cache.Get(id)
	if obj == nil || !c.work.isUsed(id) {
		return c.release(id)
	}
	return c.admit(ctx, obj, references.Set{})
}
