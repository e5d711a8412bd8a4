package translate

import (
	"maps"
	"math"
	"slices"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// weightedBackend is a valid backend of a rule, with a share of its traffic.
type weightedBackend struct {
	service *corev1.Service
	port    corev1.ServicePort
	weight  int64
}

// resolveBackends returns the backends of a rule that can take traffic, and tells the route of the others.
func (t *translator) resolveBackends(r *gatewayRoute, rule *rulePlan) (backends []weightedBackend) {
	var faults []*gatewayapi.Fault
	for _, ref := range rule.Backends {
		if b, fault := t.resolveBackend(r, ref.BackendRef); fault != nil {
			faults = append(faults, fault)
		} else if t.considerPolicies(r, b.service); b.weight > 0 {
			backends = append(backends, b)
		}
	}
	effect := answers500
	switch {
	case len(backends) > 0:
		effect = "its share goes to the valid backends, since a Kong route has one service"
	case r.IsStream():
		effect = "the rule refuses connections"
	}
	if len(rule.Backends) > 0 && len(backends)+len(faults) == 0 {
		t.advise(r.Object, "%s: every backend has the weight 0; %s", rule, effect)
	}
	for _, fault := range faults {
		t.unresolved(r, rule, fault, effect)
	}
	return backends
}

func (t *translator) resolveBackend(r *gatewayRoute, ref gatewayv1.BackendRef) (b weightedBackend, _ *gatewayapi.Fault) {
	id, isService := gatewayapi.BackendID(r.ID.Namespace, ref.BackendObjectReference)
	if !isService {
		return b, gatewayapi.Faultf(gatewayv1.RouteReasonInvalidKind, "%s cannot be a backend: only a Service can", id)
	}
	if !t.granted(r.Object, id) {
		return b, gatewayapi.NotGranted(id)
	}
	svc, exists := t.Snapshot.Object(id).(*corev1.Service)
	if !exists {
		return b, gatewayapi.Faultf(gatewayv1.RouteReasonBackendNotFound, "%s does not exist", id)
	}
	protocol := corev1.ProtocolTCP
	if r.ID.Kind == object.UDPRoute {
		protocol = corev1.ProtocolUDP
	}
	port, err := findPort(svc, backend{namespace: id.Namespace, name: id.Name, port: ptr.Deref(ref.Port, 0)}, protocol)
	if err != nil {
		return b, gatewayapi.Faultf(gatewayv1.RouteReasonBackendNotFound, "%v", err)
	}
	// An ExternalName Service need not declare the port. If it does, a policy may name it.
	if i := slices.IndexFunc(svc.Spec.Ports, func(p corev1.ServicePort) bool { return p.Port == port.Port }); i >= 0 && svc.Spec.Type == corev1.ServiceTypeExternalName {
		port = svc.Spec.Ports[i]
	}
	return weightedBackend{service: svc, port: port, weight: int64(ptr.Deref(ref.Weight, 1))}, nil
}

// maxWeight keeps Kong's balancer small: it has an entry for each unit of weight.
const maxWeight = 1000

// weightedTargets divides each backend's weight among its endpoints.
func (t *translator) weightedTargets(backends []weightedBackend) []kong.Target {
	lists, counts := make([][]kong.Target, len(backends)), make([]int64, len(backends))
	multiple := int64(1) // Of all the counts, so that the shares are whole numbers.
	for i, b := range backends {
		settings, _ := annotations.ParseService(b.service.Annotations)
		lists[i] = t.targets(b.service, b.port, settings.ServiceUpstream || t.gateways.serviceUpstream)
		for _, target := range lists[i] {
			if target.Weight == nil {
				counts[i]++
			}
		}
		if counts[i] > 0 && multiple < math.MaxInt16 {
			multiple *= counts[i] / gcd(multiple, counts[i])
		}
	}
	if len(backends) == 1 {
		return lists[0]
	}
	shares := map[string]int64{}
	for i, list := range lists {
		for _, target := range list {
			var share int64 // A draining target stays, with none.
			if target.Weight == nil {
				share = max(1, backends[i].weight*multiple/counts[i])
			}
			shares[*target.Target] += share
		}
	}
	var divisor, largest int64
	for _, share := range shares {
		divisor, largest = gcd(divisor, share), max(largest, share)
	}
	scale := min(1/float64(max(divisor, 1)), maxWeight/float64(max(largest, 1)))
	targets := make([]kong.Target, 0, len(shares))
	for _, address := range slices.Sorted(maps.Keys(shares)) {
		weight := max(int(math.Round(float64(shares[address])*scale)), int(min(shares[address], 1)))
		targets = append(targets, kong.Target{Target: &address, Weight: &weight})
	}
	return targets
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
