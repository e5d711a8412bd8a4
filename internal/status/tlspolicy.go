package status

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
)

// backendTLSPolicyStatus keeps one entry for each Gateway of ours that has a route to the policy's targets, in any shard.
func backendTLSPolicyStatus(v *view, obj object.Object) object.Object {
	policy, _ := obj.(*gatewayv1.BackendTLSPolicy)
	ancestors := []gatewayv1.PolicyAncestorStatus{}
	for _, entry := range policy.Status.Ancestors {
		stays := true
		if v.isUnusedAncestor(policy, entry) {
			entry.Conditions, stays = v.voice.withdraw(entry.Conditions)
		}
		if stays {
			ancestors = append(ancestors, entry)
		}
	}
	for _, fleet := range v.fleets {
		report := v.reports[fleet]
		if !report.Applied || versionIn(report, policy) == nil {
			continue
		}
		for _, want := range report.Result.Statuses.Policies[object.IDOf(policy)] {
			ancestors = v.withAncestor(ancestors, want, policy.Generation)
		}
	}
	if equality.Semantic.DeepEqual(ancestors, policy.Status.Ancestors) {
		return nil
	}
	updated := *policy
	updated.Status.Ancestors = ancestors
	return &updated
}

// isUnusedAncestor reports whether an entry with our controller name is for a Gateway on which no route of ours needs the policy.
func (v *view) isUnusedAncestor(policy object.Object, entry gatewayv1.PolicyAncestorStatus) bool {
	gateway, _ := gatewayapi.ParentID(policy.GetNamespace(), entry.AncestorRef)
	report, ours := v.fleetOf(gateway)
	if string(entry.ControllerName) != v.opts.ControllerName || !ours || !report.Applied {
		return false
	}
	same := func(want gatewayv1.PolicyAncestorStatus) bool { return sameRef(want.AncestorRef, entry.AncestorRef) }
	return !slices.ContainsFunc(report.Result.Statuses.Policies[object.IDOf(policy)], same)
}
