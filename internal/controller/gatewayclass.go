package controller

import (
	"cmp"
	"context"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

func (c *Controllers) reconcileGatewayClass(ctx context.Context, id object.ID) outcome {
	defer c.ifPresenceChanges(id, func() { c.reconcileAll(id, object.Gateway) })()
	class, ok := cached[*gatewayv1.GatewayClass](c, id)
	if !ok || string(class.Spec.ControllerName) != cmp.Or(c.opts.Gateways.ControllerName, gatewayapi.DefaultControllerName) {
		return c.release(id)
	}
	return c.admit(ctx, class, references.Set{})
}

// ifPresenceChanges returns a function that calls then if the object has entered or left the store in the meantime.
func (c *Controllers) ifPresenceChanges(id object.ID, then func()) func() {
	was := c.isStored(id)
	return func() {
		if c.isStored(id) != was {
			then()
		}
	}
}

func (c *Controllers) isStored(id object.ID) bool {
	obj, _ := c.store.Stored(id)
	return obj != nil
}
