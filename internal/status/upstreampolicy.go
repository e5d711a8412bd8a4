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
	ancestors := []gatewayv1.PolicyAncestorStatus{}
	for _, entry := range policy.Status.Ancestors {
		stays := true
		isUser := func(user gatewayv1.ParentReference) bool { return sameRef(user, entry.AncestorRef) }
		if string(entry.ControllerName) == v.opts.ControllerName && !slices.ContainsFunc(users, isUser) {
			entry.Conditions, stays = v.ofUnusedService(policy, entry, conditions)
		}
		if stays {
			ancestors = append(ancestors, entry)
		}
	}
	for _, user := range users {
		ancestors = v.withAncestor(ancestors, gatewayv1.PolicyAncestorStatus{AncestorRef: user, Conditions: conditions}, policy.Generation)
	}
	if equality.Semantic.DeepEqual(ancestors, policy.Status.Ancestors) {
		return nil
	}
	updated := *policy
	updated.Status.Ancestors = ancestors
	return &updated
}

// ofUnusedService returns the conditions of the entry for a Service that no route of ours uses, and whether that entry stays.
//
// Installs for different ingress classes share a controller name by default. If each
// dropped the Services that only the other uses, they would undo each other's writes for ever.
func (v *view) ofUnusedService(
	policy object.Object, entry gatewayv1.PolicyAncestorStatus, ours []metav1.Condition,
) (conditions []metav1.Condition, stays bool) {
	if !v.mayNamePolicy(string(entry.AncestorRef.Name), policy) {
		return nil, false
	}
	if !v.opts.Install.Shard.IsSet() {
		return v.voice.say(entry.Conditions, ours, policy.GetGeneration()), true
	}
	ofShards := slices.ContainsFunc(entry.Conditions, isInstallCondition)
	conditions, usedByOthers := v.voice.withdraw(entry.Conditions)
	return conditions, usedByOthers || !ofShards
}

// mayNamePolicy is false if a Service in the policy's namespace is known not to name the policy. No route of ours need use it.
func (v *view) mayNamePolicy(service string, policy object.Object) bool {
	svc, known := v.services.get(object.ID{Kind: object.Service, Namespace: policy.GetNamespace(), Name: service})
	return !known || svc != nil && strings.TrimSpace(svc.GetAnnotations()[annotations.UpstreamPolicy]) == policy.GetName()
}
