package controller

import (
	"context"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// GatewayOptions say which Gateways are ours.
type GatewayOptions struct {
	// ControllerName is that of our GatewayClasses. It defaults to KIC's.
	ControllerName string
	// Only, if set, is the one Gateway to serve.
	Only object.ID
	// Front are the Services in front of all fleets, whose ports listeners refer to.
	Front []object.ID
}

// Considers reports whether a Gateway is one that could be ours, given the right class.
func (o Options) Considers(gateway object.ID) bool {
	return o.watches(gateway) && (o.Gateways.Only == object.ID{} || o.Gateways.Only == gateway)
}

// addGatewayKinds adds the kinds of the Gateway API. All are optional: the role of Kong's chart has them only if
// their CRDs came first. Without grants or Namespaces less is allowed, and without policies routes wait.
func (c *Controllers) addGatewayKinds() {
	c.kinds[object.GatewayClass] = reconciler{reconcile: c.reconcileGatewayClass, optional: true}
	c.kinds[object.Gateway] = reconciler{reconcile: c.reconcileGateway, optional: true}
	for _, kind := range gatewayapi.RouteKinds {
		c.kinds[kind] = reconciler{reconcile: c.reconcileRoute, optional: true}
	}
	c.kinds[object.ReferenceGrant] = reconciler{reconcile: c.reconcileReferenceGrant, optional: true}
	c.kinds[object.BackendTLSPolicy] = reconciler{reconcile: c.reconcileBackendTLSPolicy, optional: true, onDemand: true, consulted: true}
	c.kinds[object.Namespace] = reconciler{reconcile: c.reconcileSettings, optional: true, onDemand: true, requires: object.Gateway}
}

func (c *Controllers) reconcileGateway(ctx context.Context, id object.ID) outcome {
	defer c.ifPresenceChanges(id, func() { c.reconcileRoutesOf(id) })()
	gateway, ok := cached[*gatewayv1.Gateway](c, id)
	if !ok || !c.opts.Considers(id) || !c.isStored(object.ID{Kind: object.GatewayClass, Name: string(gateway.Spec.GatewayClassName)}) {
		return c.release(id)
	}
	set := references.Gateway(gateway)
	set.Context = c.opts.Gateways.Front
	return c.admit(ctx, gateway, set)
}

func (c *Controllers) reconcileRoutesOf(gateway object.ID) {
	for _, kind := range gatewayapi.RouteKinds {
		for _, route := range c.cache.List(kind) {
			if gatewayapi.HasParent(route, func(parent object.ID) bool { return parent == gateway }) {
				c.work.affected(object.IDOf(route), gateway)
			}
		}
	}
}
