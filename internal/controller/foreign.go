package controller

import (
	"slices"

	netv1 "k8s.io/api/networking/v1"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// leaveOutForeign keeps the Ingresses and routes of other controllers out of the cache.
func (s *shared) leaveOutForeign(informers *cluster.Informers) {
	for _, kind := range []object.Kind{object.Ingress, object.TCPIngress, object.UDPIngress} {
		informers.LeaveOut(kind, ownedByClass{s})
	}
	for _, kind := range gatewayapi.RouteKinds {
		informers.LeaveOut(kind, ownedByParents{s})
	}
}

// isRecalled reports whether the cache has all the objects that an owner makes ours. If not, they are read, and the owner is woken.
func (t *task) isRecalled() bool { return t.live == nil || t.live.Informers.Recall(t.id) }

// awaitRecall leaves the owner out of the store meanwhile. With only some of its routes, an open one could get a guarded one's requests.
func (t *task) awaitRecall() (reconcile.Result, error) {
	return t.await("what has become ours with "+t.id.String(), nil)
}

// ownedByClass is the cluster.Ownership of Ingresses. One that names no class has ours for its owner, which may become the default.
type ownedByClass struct{ *shared }

func (ownedByClass) Needs() []object.Kind { return []object.Kind{object.IngressClass} }

func (o ownedByClass) Owners(obj object.Object) (owners []object.ID, mustKeep bool) {
	if name, named := namedClass(obj); named {
		return nil, name == o.opts.IngressClass
	}
	// When our class stops being the default, the graph drops all such objects at once. None may go ahead of that.
	return []object.ID{o.opts.ourClass()}, o.store.Latest(object.IDOf(obj)) != nil
}

func (o ownedByClass) IsForeign(class object.ID) bool {
	return !o.isUnreadable(object.IngressClass, "") && !isDefaultClass(o.cache.Get(class))
}

func (o ownedByClass) Recalled(class object.ID) { o.enqueue(class) }

func isDefaultClass(obj object.Object) bool {
	class, found := obj.(*netv1.IngressClass)
	return found && class.Annotations[netv1.AnnotationIsDefaultIngressClass] == "true"
}

// ownedByParents is the cluster.Ownership of Gateway API routes. A parent that does not exist may yet turn out to be ours.
type ownedByParents struct{ *shared }

func (ownedByParents) Needs() []object.Kind {
	return []object.Kind{object.GatewayClass, object.Gateway, object.ListenerSet}
}

func (o ownedByParents) Owners(route object.Object) (owners []object.ID, mustKeep bool) {
	_, status := gatewayapi.Common(route)
	hasOurStatus := slices.ContainsFunc(status.Parents, func(entry gatewayv1.RouteParentStatus) bool {
		parent, _ := gatewayapi.ParentID(route.GetNamespace(), entry.ParentRef)
		return string(entry.ControllerName) == o.opts.controllerName() && (parent.Kind != object.Gateway || o.opts.Considers(parent))
	})
	return gatewayapi.Parents(route), hasOurStatus // That entry is still to be removed.
}

func (o ownedByParents) IsForeign(parent object.ID) bool {
	if parent.Kind == object.Gateway && !o.opts.Considers(parent) {
		return true
	}
	switch found := o.cache.Get(parent).(type) {
	case *gatewayv1.ListenerSet:
		gateway, isGateway := gatewayapi.GatewayOf(found)
		return !isGateway || o.IsForeign(gateway)
	case *gatewayv1.Gateway:
		class, exists := o.cache.Get(gatewayClassOf(found)).(*gatewayv1.GatewayClass)
		return exists && !o.opts.controls(class)
	default:
		return false
	}
}

func (o ownedByParents) Recalled(parent object.ID) { o.enqueue(parent) }
