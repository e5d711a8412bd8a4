package controller

import (
	"context"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
)

func (c *Controllers) reconcileKongVault(ctx context.Context, id object.ID) outcome {
	vault, ok := cached[*kongv1alpha1.KongVault](c, id)
	if !ok || !c.hasOurClass(vault, nil) || vault.Spec.ControlPlaneRef.IsKonnect() {
		return c.release(id)
	}
	return c.admit(ctx, vault, references.Set{})
}
