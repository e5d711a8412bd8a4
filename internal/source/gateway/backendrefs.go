package gateway

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// backendRefs resolves the backendRefs of rules to ports of Services.
type backendRefs struct {
	in       *source.Reader
	builder  *backend.Builder
	policies *tlsPolicies
}

// resolveAll returns the Services of a rule that can take traffic, and gives the route a finding for each of the others.
func (b backendRefs) resolveAll(route *attachedRoute, rule *rulePlan) (services []backend.Weighted) {
	var faults []*gatewayapi.Fault
	for _, ref := range rule.Backends {
		service, fault := b.resolve(route, ref.BackendRef)
		if fault != nil {
			faults = append(faults, fault)
			continue
		}
		b.policies.noteUse(route, service.Service)
		if service.Weight > 0 {
			services = append(services, service)
		}
	}
	effect := route.failureEffect()
	if len(services) > 0 {
		effect = "its share goes to the valid backends, since a Kong route has one service"
	}
	if len(rule.Backends) > 0 && len(services)+len(faults) == 0 {
		b.in.Report.Advisef(route.owner, "%s: every backend has the weight 0; %s", rule, effect)
	}
	for _, fault := range faults {
		route.unresolved(b.in.Report, rule, fault, effect)
	}
	b.builder.AdviseWeighted(route.owner, route.pluginNames(rule), services)
	return services
}

func (b backendRefs) resolve(route *attachedRoute, ref gatewayv1.BackendRef) (none backend.Weighted, _ *gatewayapi.Fault) {
	id, isService := gatewayapi.BackendID(route.ID.Namespace, ref.BackendObjectReference)
	if !isService {
		return none, gatewayapi.Faultf(gatewayv1.RouteReasonInvalidKind, "%s cannot be a backend: only a Service can", id)
	}
	if !b.in.IsGranted(route.ID, id) {
		return none, gatewayapi.NotGranted(id)
	}
	svc := b.builder.Service(id)
	if svc == nil {
		return none, gatewayapi.Faultf(gatewayv1.RouteReasonBackendNotFound, "%s does not exist", id)
	}
	protocol := corev1.ProtocolTCP
	if route.ID.Kind == object.UDPRoute {
		protocol = corev1.ProtocolUDP
	}
	port, err := backend.FindPort(svc.Object, backend.Ref{Namespace: id.Namespace, Name: id.Name, Port: ptr.Deref(ref.Port, 0)}, protocol)
	if err != nil {
		return none, gatewayapi.Faultf(gatewayv1.RouteReasonBackendNotFound, "%v", err)
	}
	// An ExternalName Service need not declare the port. If it does, a policy may name it.
	if spec := &svc.Object.Spec; spec.Type == corev1.ServiceTypeExternalName {
		if i := slices.IndexFunc(spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port }); i >= 0 {
			port = spec.Ports[i]
		}
	}
	return backend.Weighted{Service: svc, Port: port, Weight: int64(ptr.Deref(ref.Weight, 1))}, nil
}
