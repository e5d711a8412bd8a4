package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

func (c *Controllers) reconcileKongConsumer(ctx context.Context, id object.ID) outcome {
	consumer, ok := cached[*kongv1.KongConsumer](c, id)
	if !ok || !c.hasOurClass(consumer, nil) || consumer.Spec.ControlPlaneRef.IsKonnect() {
		return c.release(id)
	}
	return c.admit(ctx, consumer, references.KongConsumer(consumer))
}
