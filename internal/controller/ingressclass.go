package controller

import (
	"context"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// classedKinds are the kinds that are ours by their class.
var classedKinds = []object.Kind{object.Ingress, object.TCPIngress, object.UDPIngress, object.KongConsumer, object.KongClusterPlugin, object.KongVault, object.KongConsumerGroup, object.KongServiceFacade}

func (c *Controllers) reconcileIngressClass(ctx context.Context, id object.ID) outcome {
	if id.Name != c.opts.IngressClass {
		return settled
	}
	c.reconcileAll(id, classedKinds...) // It may have become the default, or ceased to be.
	class, ok := cached[*netv1.IngressClass](c, id)
	if !ok {
		return c.release(id)
	}
	return c.admit(ctx, class, references.IngressClass(class))
}

// hasOurClass decides as KIC does: by the annotation if there is one, else by the
// field, if the kind has it. An object with neither is ours if our class is the default.
func (c *Controllers) hasOurClass(obj object.Object, field *string) bool {
	if class := obj.GetAnnotations()[annotations.IngressClass]; class != "" {
		return class == c.opts.IngressClass
	}
	if field != nil {
		return *field == c.opts.IngressClass
	}
	class := c.cache.Get(object.ID{Kind: object.IngressClass, Name: c.opts.IngressClass})
	return class != nil && class.GetAnnotations()[netv1.AnnotationIsDefaultIngressClass] == "true"
}
