package controller

import (
	"context"
	"slices"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

const policiesForbidden = "BackendTLSPolicies cannot be listed, so a backend might be reached without its TLS: " +
	"grant list and watch, or set --enable-controller-gwapi-backendtlspolicy=false"

// reconcileRoute serves HTTPRoute, GRPCRoute, TLSRoute, TCPRoute and UDPRoute. A route is ours
// if a parent is, even one that does not take it: its status is then ours to write.
func (c *Controllers) reconcileRoute(ctx context.Context, id object.ID) outcome {
	obj := c.cache.Get(id)
	if obj == nil || !gatewayapi.HasParent(obj, c.isStored) {
		return c.release(id)
	}
	set := c.permit(id, references.Route(gatewayapi.RouteOf(obj)))
	policies := c.policiesOf(id, set.Uses)
	set.Context = append(set.Context, policies...)
	if slices.ContainsFunc(set.Uses, func(service object.ID) bool { return c.cache.IsForbidden(object.BackendTLSPolicy, service.Namespace) }) {
		c.store.Delay(obj, nil, policiesForbidden)
		return outcome{waitingFor: policiesForbidden, stored: c.work.isOverdue(), retry: true}
	}
	if policy := c.undeliveredPolicy(ctx, id, set.Uses); policy != "" {
		return outcome{waitingFor: policy, retry: true}
	}
	// When the initial state is overdue admit waits for nothing, but a route must still not get ahead of its policies.
	if i := slices.IndexFunc(policies, func(policy object.ID) bool { return !c.isStored(policy) }); i >= 0 && c.work.isOverdue() {
		c.work.use(id, policies)
		return outcome{waitingFor: policies[i].String(), retry: true}
	}
	return c.admitPermitted(ctx, obj, set)
}
