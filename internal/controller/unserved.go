package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/object/unserved"
	"github.com/refgate/refgate/internal/references"
)

// addUnservedKinds has the objects that KIC would serve, and Refgate does not, stored so that translation reports them.
func (c *Controllers) addUnservedKinds() {
	row := reconciler{reconcile: c.reconcileUnserved, optional: true}
	c.kinds[object.KongConsumerGroup], c.kinds[object.KongCustomEntity], c.kinds[object.KongLicense] = row, row, row
	if c.opts.ServiceFacades {
		c.kinds[object.KongServiceFacade] = row
	}
}

func (c *Controllers) reconcileUnserved(ctx context.Context, id object.ID) outcome {
	obj := c.cache.Get(id)
	var class *string
	if entity, ok := obj.(*unserved.KongCustomEntity); ok {
		class = &entity.Spec.ControllerName
	}
	if obj == nil || id.Kind != object.KongLicense && !c.hasOurClass(obj, class) { // A licence has no class.
		return c.release(id)
	}
	return c.admit(ctx, obj, references.Set{})
}
