package status

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

const maxAncestors = 16

// upstreamPolicyStatus lists the Services that use a policy.
func upstreamPolicyStatus(v *view, obj object.Object) object.Object {
	policy, _ := obj.(*kongv1beta1.KongUpstreamPolicy)
	if !v.main.Applied {
		return nil
	}
	var users []gatewayv1.ParentReference
	var conditions []metav1.Condition
	if applied := v.applied(policy); applied != nil {
		for _, service := range slices.SortedFunc(slices.Values(v.main.Result.PolicyUsers[object.IDOf(policy)]), object.ID.Compare) {
			users = append(users, gatewayv1.ParentReference{
				Group:     new(gatewayv1.Group("core")),
				Kind:      new(gatewayv1.Kind(object.Service)),
				Namespace: new(gatewayv1.Namespace(service.Namespace)),
				Name:      gatewayv1.ObjectName(service.Name),
			})
		}
		conditions = []metav1.Condition{
			{Type: "Accepted", Status: metav1.ConditionTrue, Reason: "Accepted", ObservedGeneration: applied.GetGeneration()},
			v.programmed(applied),
		}
	}
	// Installs for different ingress classes share a controller name by default. If each
	// dropped the Services that only the other uses, they would undo each other's writes for ever.
	for _, a := range policy.Status.Ancestors {
		if string(a.ControllerName) == v.opts.ControllerName && v.mayNamePolicy(string(a.AncestorRef.Name), policy) {
			users = append(users, a.AncestorRef)
		}
	}
	ancestors := v.withAncestors(policy.Status.Ancestors, users, conditions)
	if equality.Semantic.DeepEqual(ancestors, policy.Status.Ancestors) {
		return nil
	}
	updated := *policy
	updated.Status.Ancestors = ancestors
	return &updated
}

// mayNamePolicy is false if a Service in the policy's namespace is known not to name the policy. No route of ours need use it.
func (v *view) mayNamePolicy(service string, policy object.Object) bool {
	svc, known := v.services.get(object.ID{Kind: object.Service, Namespace: policy.GetNamespace(), Name: service})
	return !known || svc != nil && strings.TrimSpace(svc.GetAnnotations()[annotations.UpstreamPolicy]) == policy.GetName()
}

// withAncestors returns a policy's ancestors with our entries replaced, and those of other controllers kept.
func (v *view) withAncestors(
	have []gatewayv1.PolicyAncestorStatus, refs []gatewayv1.ParentReference, conditions []metav1.Condition,
) []gatewayv1.PolicyAncestorStatus {
	us := gatewayv1.GatewayController(v.opts.ControllerName)
	indexOf := func(list []gatewayv1.PolicyAncestorStatus, ref gatewayv1.ParentReference) int {
		return slices.IndexFunc(list, func(a gatewayv1.PolicyAncestorStatus) bool {
			return a.ControllerName == us && equality.Semantic.DeepEqual(a.AncestorRef, ref)
		})
	}
	ancestors := slices.DeleteFunc(append([]gatewayv1.PolicyAncestorStatus{}, have...), func(a gatewayv1.PolicyAncestorStatus) bool {
		return a.ControllerName == us && !slices.ContainsFunc(refs, func(ref gatewayv1.ParentReference) bool {
			return equality.Semantic.DeepEqual(a.AncestorRef, ref)
		})
	})
	for _, ref := range refs {
		i := indexOf(ancestors, ref)
		if i < 0 && len(ancestors) < maxAncestors {
			i = len(ancestors)
			ancestors = append(ancestors, gatewayv1.PolicyAncestorStatus{AncestorRef: ref, ControllerName: us})
		}
		if i >= 0 {
			ancestors[i].Conditions, _ = withConditions(ancestors[i].Conditions, conditions...)
		}
	}
	return ancestors
}
