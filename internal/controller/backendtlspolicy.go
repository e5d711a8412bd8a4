package controller

import (
	"context"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// reconcileBackendTLSPolicy stores a policy, and fetches its CAs, only while a route of ours uses a Service that it targets.
func (c *Controllers) reconcileBackendTLSPolicy(ctx context.Context, id object.ID) outcome {
	defer c.reconcileConsulters(id)
	policy, ok := cached[*gatewayv1.BackendTLSPolicy](c, id)
	if !ok || !c.work.isUsed(id) {
		return c.release(id)
	}
	return c.admit(ctx, policy, references.BackendTLSPolicy(policy))
}

// policiesOf returns the policies that target a route's backends, and has the route reconciled when they may have changed.
func (c *Controllers) policiesOf(route object.ID, services []object.ID) (ids []object.ID) {
	c.consulters.set(route, object.BackendTLSPolicy, services)
	for _, policy := range c.cache.List(object.BackendTLSPolicy) {
		if targetsAny(policy, services) {
			ids = append(ids, object.IDOf(policy))
		}
	}
	slices.SortFunc(ids, object.ID.Compare)
	return ids
}

func targetsAny(obj object.Object, services []object.ID) bool {
	policy, _ := obj.(*gatewayv1.BackendTLSPolicy)
	return slices.ContainsFunc(services, func(service object.ID) bool { return len(gatewayapi.Sections(policy, service)) > 0 })
}

// undeliveredPolicy names a policy for a Service that is about to be used for the first time, which our watch
// has yet to bring. Without this, creating a policy and then a route could send the first requests in the clear.
func (c *Controllers) undeliveredPolicy(ctx context.Context, route object.ID, services []object.ID) string {
	fresh := slices.DeleteFunc(slices.Clone(services), c.work.isUsed)
	return c.undeliveredIn(ctx, route, object.BackendTLSPolicy, fresh, func(policy object.Object) bool { return targetsAny(policy, fresh) })
}
