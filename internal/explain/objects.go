package explain

import (
	"cmp"
	"net"
	"slices"

	discoveryv1 "k8s.io/api/discovery/v1"
	netv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/object"
)

// Objects are those that a model was built from. They have the names that the model has no need for.
type Objects []object.Object

// find returns nil if there is no such object.
func (all Objects) find(id object.ID) object.Object {
	if i := slices.IndexFunc(all, func(obj object.Object) bool { return object.IDOf(obj) == id }); i >= 0 {
		return all[i]
	}
	return nil
}

// ruleOf returns the rule of an HTTPRoute or GRPCRoute that asks for a path. It is zero for any other owner.
func (all Objects) ruleOf(c routing.Candidate) gatewayapi.Rule {
	id := c.Route.Owner.ID
	obj := all.find(id)
	if obj == nil || !slices.Contains(gatewayapi.RouteKinds, id.Kind) {
		return gatewayapi.Rule{}
	}
	return gatewayapi.RouteOf(obj).Rules[c.Path.Position.Rule]
}

// servicesOf returns the Services that a rule sends traffic to.
func (all Objects) servicesOf(c routing.Candidate) (services []object.ID) {
	if ingress, ok := all.find(c.Route.Owner.ID).(*netv1.Ingress); ok {
		to := ingress.Spec.DefaultBackend
		if at := c.Path.Position; c.Route.Precedence.Class != model.LastResort {
			to = &ingress.Spec.Rules[at.Rule].HTTP.Paths[at.Item].Backend
		}
		return []object.ID{{Kind: object.Service, Namespace: ingress.Namespace, Name: to.Service.Name}}
	}
	for _, ref := range all.ruleOf(c).Backends {
		id, isService := gatewayapi.BackendID(c.Route.Owner.ID.Namespace, ref.BackendObjectReference)
		if isService && ptr.Deref(ref.Weight, 1) > 0 && all.find(id) != nil && !slices.Contains(services, id) {
			services = append(services, id)
		}
	}
	if b := c.Route.Backend; services == nil && b != nil && b.Service != nil {
		return []object.ID{b.Service.ID}
	}
	return services
}

func (all Objects) endpointsOf(b *model.Backend, services []object.ID) []Endpoint {
	const kongsDefaultWeight = 100
	byIP := all.endpointsByIP(services)
	endpoints := make([]Endpoint, len(b.Targets))
	for i, target := range b.Targets {
		ip, _, _ := net.SplitHostPort(target.Address)
		e := byIP[ip]
		e.Address, e.Weight = target.Address, ptr.Deref(target.Weight, kongsDefaultWeight)
		if len(services) == 1 {
			e.Service = new(Object(services[0]))
		}
		endpoints[i] = e
	}
	return endpoints
}

// endpointsByIP returns the Service and Pod of each address. If several Services list an address, it has no Service.
func (all Objects) endpointsByIP(services []object.ID) map[string]Endpoint {
	byIP := map[string]Endpoint{}
	for _, service := range services {
		for _, slice := range all.slicesOf(service) {
			for _, listed := range slice.Endpoints {
				ip, e := cmp.Or(listed.Addresses...), Endpoint{Service: new(Object(service))}
				if earlier, seen := byIP[ip]; seen && !ptr.Equal(earlier.Service, e.Service) {
					e.Service = nil
				}
				if listed.TargetRef != nil {
					e.Pod = listed.TargetRef.Name
				}
				byIP[ip] = e
			}
		}
	}
	return byIP
}

func (all Objects) slicesOf(service object.ID) (found []*discoveryv1.EndpointSlice) {
	for _, obj := range all {
		slice, ok := obj.(*discoveryv1.EndpointSlice)
		if ok && slice.Namespace == service.Namespace && slice.Labels[discoveryv1.LabelServiceName] == service.Name {
			found = append(found, slice)
		}
	}
	return found
}
