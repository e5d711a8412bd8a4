package translate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
)

const verifyDepthOption = "tls-verify-depth"

// policyVerdict is what a BackendTLSPolicy comes to.
type policyVerdict struct {
	policy *gatewayv1.BackendTLSPolicy
	cas    []string
	depth  *int
	// invalid closes the routes to its backends.
	invalid, unresolved *gatewayapi.Fault
	// ancestors are the Gateways that have a route to a target, and why the policy does not apply there.
	ancestors map[object.ID]*gatewayapi.Fault
}

func (t *translator) policiesByService() map[object.ID][]*gatewayv1.BackendTLSPolicy {
	policies := map[object.ID][]*gatewayv1.BackendTLSPolicy{}
	for _, policy := range store.All[*gatewayv1.BackendTLSPolicy](t.Snapshot) {
		for _, id := range gatewayapi.Targets(policy) {
			policies[id] = union(policies[id], []*gatewayv1.BackendTLSPolicy{policy})
		}
	}
	return policies
}

// considerPolicies makes a route's Gateways the ancestors of the policies that target one of its backends.
func (t *translator) considerPolicies(r *gatewayRoute, svc *corev1.Service) {
	id := object.IDOf(svc)
	for _, policy := range t.gateways.policies[id] {
		var fault *gatewayapi.Fault
		for _, section := range gatewayapi.Sections(policy, id) {
			if holder := gatewayapi.PolicyFor(t.gateways.policies[id], id, section); holder != policy {
				fault = fault.And(gatewayapi.Faultf(gatewayv1.PolicyReasonConflicted, "%s is older and has the same target, %s", object.IDOf(holder), id))
			} else if section != "" && !slices.ContainsFunc(svc.Spec.Ports, func(p corev1.ServicePort) bool { return p.Name == section }) {
				fault = fault.And(gatewayapi.Faultf(gatewayv1.PolicyReasonTargetNotFound, "%s has no port named %s", id, section))
			}
		}
		t.reportFaults(policy, fault)
		for _, l := range r.Listeners() {
			ancestors, gateway := t.verdict(policy).ancestors, object.IDOf(l.Gateway.Object)
			ancestors[gateway] = ancestors[gateway].And(fault)
		}
	}
}

// policyFor returns the policy for a backend, or nil. One for its port goes before one for its whole Service.
func (t *translator) policyFor(b weightedBackend) *policyVerdict {
	id := object.IDOf(b.service)
	policies := t.gateways.policies[id]
	if policy := cmp.Or(gatewayapi.PolicyFor(policies, id, b.port.Name), gatewayapi.PolicyFor(policies, id, "")); policy != nil {
		return t.verdict(policy)
	}
	return nil
}

func (t *translator) verdict(policy *gatewayv1.BackendTLSPolicy) *policyVerdict {
	if v, ok := t.gateways.verdicts[policy]; ok {
		return v
	}
	v := &policyVerdict{policy: policy, ancestors: map[object.ID]*gatewayapi.Fault{}}
	t.gateways.verdicts[policy] = v
	validation := policy.Spec.Validation
	for _, ref := range validation.CACertificateRefs {
		id, ok := gatewayapi.CAID(policy.Namespace, ref)
		if !ok {
			v.unresolved = v.unresolved.And(gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonInvalidKind, "%s cannot be a CA: only a ConfigMap or a Secret can", id))
		} else if ids, err := t.referencedCAs(policy, references.Held(id)); err != nil {
			v.unresolved = v.unresolved.And(gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonInvalidCACertificateRef, "%v", err))
		} else {
			v.cas = union(v.cas, ids)
		}
	}
	text, hasDepth := policy.Spec.Options[verifyDepthOption]
	switch depth, err := strconv.Atoi(string(text)); {
	case len(validation.SubjectAltNames) > 0:
		v.invalid = gatewayapi.Faultf(gatewayv1.PolicyReasonInvalid, "subjectAltNames is not supported: Kong verifies only the name that it sends")
	case len(validation.CACertificateRefs) == 0:
		v.invalid = gatewayapi.Faultf(gatewayv1.PolicyReasonInvalid, "wellKnownCACertificates is not supported: a Kong service cannot ask for the system's CAs")
	case len(v.cas) == 0:
		v.invalid = gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonNoValidCACertificate, "%s", v.unresolved.Cause)
	case hasDepth && (err != nil || depth < 0 || depth > 64):
		v.invalid = gatewayapi.Faultf(gatewayv1.PolicyReasonInvalid, "the option %s must be a whole number from 0 to 64", verifyDepthOption)
	case hasDepth:
		v.depth = &depth
	}
	t.reportFaults(policy, v.invalid, v.unresolved)
	return v
}

// demands is equal for policies that one Kong service can satisfy together.
func (v *policyVerdict) demands() string {
	return fmt.Sprint(v.policy.Spec.Validation.Hostname, slices.Sorted(slices.Values(v.cas)), v.policy.Spec.Options[verifyDepthOption], v.invalid != nil)
}

// trust makes the service verify its backend as a policy asks, or closes it.
func (s *ruleService) trust(v *policyVerdict) {
	switch {
	case v.invalid != nil:
		s.close(fmt.Errorf("%s: %s", object.IDOf(v.policy), v.invalid.Cause))
	case *s.entity.Protocol == "grpcs":
		s.close(fmt.Errorf("%s cannot be honoured: Kong has no per-service verification for grpcs", object.IDOf(v.policy)))
	default:
		s.verifiedName = string(v.policy.Spec.Validation.Hostname)
		s.entity.TLSVerify, s.entity.TLSVerifyDepth, s.entity.CACertificates = yes, v.depth, pointers(v.cas)
		s.upstream.HostHeader = &s.verifiedName
	}
}

func (t *translator) policyStatuses() map[object.ID][]gatewayv1.PolicyAncestorStatus {
	statuses := map[object.ID][]gatewayv1.PolicyAncestorStatus{}
	for policy, v := range t.gateways.verdicts {
		id := object.IDOf(policy)
		for _, gateway := range slices.SortedFunc(maps.Keys(v.ancestors), object.ID.Compare) {
			statuses[id] = append(statuses[id], gatewayv1.PolicyAncestorStatus{AncestorRef: gatewayapi.AncestorRef(gateway), Conditions: []metav1.Condition{
				gatewayapi.Condition(policy, gatewayapi.Accepted, v.ancestors[gateway].And(v.invalid)),
				gatewayapi.Condition(policy, gatewayapi.ResolvedRefs, v.unresolved),
			}})
		}
	}
	return statuses
}
