package controller

import (
	"context"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// reconcileReferenceGrant stores nothing. What a grant allows is stored with each
// referrer, so a grant that concerns none of ours causes no translation.
func (c *Controllers) reconcileReferenceGrant(_ context.Context, id object.ID) outcome {
	c.reconcileConsulters(id)
	return settled
}

// permitted is a set of references, less those to other namespaces that no grant allows.
type permitted struct {
	references.Set
	granted, denied []object.ID
}

// permit applies the grants to what an object references. What its stored version has
// lost the right to is taken away at once, whether or not the new version can be stored yet.
func (c *Controllers) permit(id object.ID, set references.Set) (p permitted) {
	if c.declared != nil {
		c.declared[id] = set
	}
	foreign, earlier := set.Foreign(id.Namespace), c.store.Granted(id)
	c.consulters.set(id, object.ReferenceGrant, slices.Concat(foreign, earlier))
	if len(foreign)+len(earlier) == 0 {
		return permitted{Set: set}
	}
	grants := c.cache.List(object.ReferenceGrant)
	isGranted := func(to object.ID) bool {
		return slices.ContainsFunc(grants, func(grant object.Object) bool { return allows(grant, id, to) })
	}
	c.store.Revoke(id, slices.DeleteFunc(slices.Clone(earlier), isGranted))
	for _, to := range foreign {
		if isGranted(to) {
			p.granted = append(p.granted, to)
		} else {
			p.denied = append(p.denied, to)
		}
	}
	p.Set = set.Without(p.denied)
	return p
}

func allows(obj object.Object, from, to object.ID) bool {
	grant, _ := obj.(*gatewayv1.ReferenceGrant)
	return gatewayapi.Allows(grant, from, to)
}

// undeliveredGrant names a grant for a denied reference that our watch has yet to bring.
func (c *Controllers) undeliveredGrant(ctx context.Context, id object.ID, denied []object.ID) string {
	return c.undeliveredIn(ctx, id, object.ReferenceGrant, denied, func(grant object.Object) bool {
		return slices.ContainsFunc(denied, func(to object.ID) bool { return allows(grant, id, to) })
	})
}
