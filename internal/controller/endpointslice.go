package controller

import (
	"context"

	discoveryv1 "k8s.io/api/discovery/v1"

	"github.com/refgate/refgate/internal/object"
)

// reconcileEndpointSlices stores all slices of the Service that id names in one
// step, so that an endpoint that moves between two of them is never missing.
func (c *Controllers) reconcileEndpointSlices(_ context.Context, id object.ID) outcome {
	var slices []*discoveryv1.EndpointSlice
	if c.work.isUsed(id) {
		slices = c.cache.EndpointSlices(id.Namespace, id.Name)
	}
	c.store.SetEndpointSlices(id.Namespace, id.Name, slices)
	return settled
}
