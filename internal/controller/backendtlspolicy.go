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
	var keeps []object.ID
	if ok = ok && c.work.isUsed(id); ok {
		keeps = gatewayapi.Targets(policy)
	}
	if successor, pending := c.pendingSuccessor(id, keeps); pending {
		return outcome{waitingFor: successor.String(), stored: true, retry: true}
	}
	if ok {
		return c.admit(ctx, policy, references.BackendTLSPolicy(policy))
	}
	return c.release(id)
}

// pendingSuccessor names a policy that is on its way into the store for a Service that another is to leave,
// and has that other reconciled when it arrives. Between the two, the backend would be reached in the clear.
func (c *Controllers) pendingSuccessor(id object.ID, keeps []object.ID) (object.ID, bool) {
	stored, _ := c.store.Stored(id)
	leaving, ok := stored.(*gatewayv1.BackendTLSPolicy)
	if !ok {
		return object.ID{}, false
	}
	targets := slices.DeleteFunc(gatewayapi.Targets(leaving), func(service object.ID) bool { return slices.Contains(keeps, service) })
	for _, other := range c.cache.List(object.BackendTLSPolicy) {
		// A route takes up its new policies before it lets go of the old ones.
		if next := object.IDOf(other); targetsAny(other, targets) && (c.work.isUsed(id) || c.work.isUsed(next)) && !c.isStored(next) {
			c.work.awaitAny(id, []object.ID{next})
			return next, true
		}
	}
	return object.ID{}, false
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
