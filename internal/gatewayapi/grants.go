package gatewayapi

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/object"
)

// Allows reports whether a grant lets one object reference another.
func Allows(grant *gatewayv1.ReferenceGrant, from, to object.ID) bool {
	return grant.Namespace == to.Namespace &&
		slices.ContainsFunc(grant.Spec.From, func(f gatewayv1.ReferenceGrantFrom) bool {
			return Is(from.Kind, f.Group, f.Kind) && string(f.Namespace) == from.Namespace
		}) &&
		slices.ContainsFunc(grant.Spec.To, func(t gatewayv1.ReferenceGrantTo) bool {
			return Is(to.Kind, t.Group, t.Kind) && (t.Name == nil || string(*t.Name) == to.Name)
		})
}

// NotGranted returns the fault of a reference that no grant allows. It does not say whether the target exists.
func NotGranted(to object.ID) *Fault {
	return Faultf(gatewayv1.RouteReasonRefNotPermitted, "%s is in another namespace, and no ReferenceGrant there allows its use", to)
}
