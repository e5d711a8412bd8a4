package controller

import (
	"context"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

func (c *Controllers) reconcileIngress(ctx context.Context, id object.ID) outcome {
	ing, ok := cached[*netv1.Ingress](c, id)
	if !ok || !c.hasOurClass(ing, ing.Spec.IngressClassName) {
		return c.release(id)
	}
	return c.admit(ctx, ing, references.Ingress(ing))
}
