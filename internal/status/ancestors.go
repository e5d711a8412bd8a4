package status

import (
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"
)

const maxAncestors = 16

// withAncestor has our say in a policy's entry for one ancestor, which it adds if there is room. It may change the list in place.
func (v *view) withAncestor(
	ancestors []gatewayv1.PolicyAncestorStatus, want gatewayv1.PolicyAncestorStatus, generation int64,
) []gatewayv1.PolicyAncestorStatus {
	us := gatewayv1.GatewayController(v.opts.ControllerName)
	isWanted := func(entry gatewayv1.PolicyAncestorStatus) bool {
		return entry.ControllerName == us && sameRef(entry.AncestorRef, want.AncestorRef)
	}
	i := slices.IndexFunc(ancestors, isWanted)
	if i >= 0 {
		ancestors[i].Conditions = v.voice.say(ancestors[i].Conditions, want.Conditions, generation)
		// KIC repeats a Gateway for each of its routes.
		return slices.Concat(ancestors[:i+1], slices.DeleteFunc(ancestors[i+1:], isWanted))
	}
	conditions := v.voice.say(nil, want.Conditions, generation)
	if len(conditions) == 0 || len(ancestors) >= maxAncestors {
		return ancestors
	}
	return append(ancestors, gatewayv1.PolicyAncestorStatus{AncestorRef: want.AncestorRef, ControllerName: us, Conditions: conditions})
}
