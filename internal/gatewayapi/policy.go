package gatewayapi

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// VerifyDepthOption is the one option of a BackendTLSPolicy that has an effect.
const VerifyDepthOption = "tls-verify-depth"

// Targets returns the Services that a policy names, some perhaps more than once.
func Targets(policy *gatewayv1.BackendTLSPolicy) (services []object.ID) {
	for _, ref := range policy.Spec.TargetRefs {
		if Is(object.Service, ref.Group, ref.Kind) {
			services = append(services, object.ID{Kind: object.Service, Namespace: policy.Namespace, Name: string(ref.Name)})
		}
	}
	return services
}

// Sections returns the port names by which a policy targets a Service. An empty one stands for all its ports.
func Sections(policy *gatewayv1.BackendTLSPolicy, service object.ID) (sections []string) {
	for _, ref := range policy.Spec.TargetRefs {
		if policy.Namespace == service.Namespace && Is(object.Service, ref.Group, ref.Kind) && string(ref.Name) == service.Name {
			sections = append(sections, string(value(ref.SectionName)))
		}
	}
	return sections
}

// PolicyFor returns the oldest policy that targets a section of a Service, or nil. The policies must be sorted oldest first.
func PolicyFor(policies []*gatewayv1.BackendTLSPolicy, service object.ID, section string) *gatewayv1.BackendTLSPolicy {
	for _, policy := range policies {
		if slices.Contains(Sections(policy, service), section) {
			return policy
		}
	}
	return nil
}

// CAID returns a CA of a policy in a namespace, and whether it is a ConfigMap or a Secret.
func CAID(namespace string, ref gatewayv1.LocalObjectReference) (object.ID, bool) {
	if Is(object.Secret, ref.Group, ref.Kind) {
		return object.ID{Kind: object.Secret, Namespace: namespace, Name: string(ref.Name)}, true
	}
	return target(object.ConfigMap, namespace, &ref.Group, &ref.Kind, nil, ref.Name)
}

// AncestorRef returns how a policy's status names a Gateway.
func AncestorRef(gateway object.ID) gatewayv1.ParentReference {
	return gatewayv1.ParentReference{
		Group:     new(gatewayv1.Group(gatewayv1.GroupName)),
		Kind:      new(gatewayv1.Kind(object.Gateway)),
		Namespace: new(gatewayv1.Namespace(gateway.Namespace)),
		Name:      gatewayv1.ObjectName(gateway.Name),
	}
}
