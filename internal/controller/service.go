package controller

import (
	"context"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// reconcileService stores a Service, and fetches its certificates, only while a route of ours uses it.
func (c *Controllers) reconcileService(ctx context.Context, id object.ID) outcome {
	svc, ok := cached[*corev1.Service](c, id)
	if !ok || !c.work.isUsed(id) {
		return c.release(id)
	}
	return c.admit(ctx, svc, references.Service(svc))
}
