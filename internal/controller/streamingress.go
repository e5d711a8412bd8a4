package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

func (c *Controllers) reconcileTCPIngress(ctx context.Context, id object.ID) outcome {
	ing, ok := cached[*kongv1beta1.TCPIngress](c, id)
	if !ok || !c.hasOurClass(ing, nil) {
		return c.release(id)
	}
	return c.admit(ctx, ing, references.TCPIngress(ing))
}

func (c *Controllers) reconcileUDPIngress(ctx context.Context, id object.ID) outcome {
	ing, ok := cached[*kongv1beta1.UDPIngress](c, id)
	if !ok || !c.hasOurClass(ing, nil) {
		return c.release(id)
	}
	return c.admit(ctx, ing, references.UDPIngress(ing))
}
