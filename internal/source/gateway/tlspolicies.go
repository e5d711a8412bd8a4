package gateway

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
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// tlsPolicies reads the BackendTLSPolicies of the Services that routes use, each once.
type tlsPolicies struct {
	in   *source.Reader
	cas  *source.CAs
	read map[policyVersion]*tlsPolicy
}

// policyVersion has a generation because an edit may have been applied for only some of a policy's Services.
type policyVersion struct {
	id         object.ID
	generation int64
}

func newTLSPolicies(in *source.Reader, cas *source.CAs) *tlsPolicies {
	return &tlsPolicies{in: in, cas: cas, read: map[policyVersion]*tlsPolicy{}}
}

// policyFor returns the policy for a port of a Service, or nil. One for that port goes before one for the whole Service.
func (p *tlsPolicies) policyFor(route *attachedRoute, to backend.Weighted) *tlsPolicy {
	id := to.Service.Owner.ID
	policies, unknown := p.in.Graph.Policies(route.ID, id)
	if unknown != "" { // It may have one, so it is closed as by one that is invalid.
		return &tlsPolicy{id: id, demands: "unknown", invalid: gatewayapi.Faultf(gatewayv1.PolicyReasonInvalid, "%s", unknown)}
	}
	if obj := cmp.Or(gatewayapi.PolicyFor(policies, id, to.Port.Name), gatewayapi.PolicyFor(policies, id, "")); obj != nil {
		return p.get(obj)
	}
	return nil
}

// noteUse makes a route's Gateways the ancestors of the policies that target one of its Services, and finds their conflicts.
func (p *tlsPolicies) noteUse(route *attachedRoute, svc *backend.Service) {
	holders := map[string]*gatewayv1.BackendTLSPolicy{} // By section.
	policies, _ := p.in.Graph.Policies(route.ID, svc.Owner.ID)
	for _, obj := range policies {
		var fault *gatewayapi.Fault
		for _, section := range gatewayapi.Sections(obj, svc.Owner.ID) {
			holders[section] = cmp.Or(holders[section], obj)
			fault = fault.And(sectionFault(obj, holders[section], svc, section))
		}
		if fault != nil {
			reportFaults(p.in.Report, p.in.Owner(obj), fault)
		}
		for _, l := range route.Listeners() {
			ancestors, gateway := p.get(obj).ancestors, object.IDOf(l.Gateway.Object)
			ancestors[gateway] = ancestors[gateway].And(fault)
		}
	}
}

// sectionFault says why a policy does not apply to a section of a Service, given the oldest policy for that section.
func sectionFault(policy, holder *gatewayv1.BackendTLSPolicy, svc *backend.Service, section string) *gatewayapi.Fault {
	switch {
	case holder != policy:
		return gatewayapi.Faultf(gatewayv1.PolicyReasonConflicted, "%s is older and has the same target, %s",
			object.IDOf(holder), svc.Owner)
	case section != "" && !slices.ContainsFunc(svc.Object.Spec.Ports, func(p corev1.ServicePort) bool { return p.Name == section }):
		return gatewayapi.Faultf(gatewayv1.PolicyReasonTargetNotFound, "%s has no port named %s", svc.Owner, section)
	default:
		return nil
	}
}

func (p *tlsPolicies) get(obj *gatewayv1.BackendTLSPolicy) *tlsPolicy {
	version := policyVersion{id: object.IDOf(obj), generation: obj.Generation}
	if policy, ok := p.read[version]; ok {
		return policy
	}
	owner := p.in.Owner(obj)
	policy := &tlsPolicy{id: owner.ID, hostname: string(obj.Spec.Validation.Hostname), ancestors: map[object.ID]*gatewayapi.Fault{}}
	err := p.in.Report.Try(owner, func() {
		policy.readCAs(p.cas, obj, owner)
		policy.validate(obj)
	})
	if err != nil {
		policy.invalid = gatewayapi.Faultf(gatewayv1.PolicyReasonInvalid, "%v", err)
	}
	ids := make([]string, len(policy.cas))
	for i, ca := range policy.cas {
		ids[i] = ca.ID
	}
	slices.Sort(ids)
	policy.demands = fmt.Sprint(policy.hostname, ids, obj.Spec.Options[gatewayapi.VerifyDepthOption], policy.invalid != nil)
	reportFaults(p.in.Report, owner, policy.invalid, policy.unresolved)
	p.read[version] = policy
	return policy
}

func (p *tlsPolicies) statuses() map[object.ID][]gatewayv1.PolicyAncestorStatus {
	statuses := make(map[object.ID][]gatewayv1.PolicyAncestorStatus, len(p.read))
	for version, policy := range p.read {
		obj := p.in.Graph.Object(version.id)
		if obj.GetGeneration() != version.generation {
			continue
		}
		for _, gateway := range slices.SortedFunc(maps.Keys(policy.ancestors), object.ID.Compare) {
			statuses[policy.id] = append(statuses[policy.id], gatewayv1.PolicyAncestorStatus{
				AncestorRef: gatewayapi.AncestorRef(gateway),
				Conditions: []metav1.Condition{
					gatewayapi.Condition(obj, gatewayapi.Accepted, policy.ancestors[gateway].And(policy.invalid)),
					gatewayapi.Condition(obj, gatewayapi.ResolvedRefs, policy.unresolved),
				},
			})
		}
	}
	return statuses
}

// tlsPolicy is what one BackendTLSPolicy comes to.
type tlsPolicy struct {
	id       object.ID
	hostname string
	cas      []*model.CA
	depth    *int
	// demands is equal for policies that one backend can satisfy together.
	demands string
	// invalid closes the routes to its Services. unresolved is about single CAs, of which others may remain.
	invalid, unresolved *gatewayapi.Fault
	// ancestors are the Gateways that have a route to a target, each with why the policy does not apply there.
	ancestors map[object.ID]*gatewayapi.Fault
}

func (p *tlsPolicy) readCAs(reader *source.CAs, obj *gatewayv1.BackendTLSPolicy, owner model.Owner) {
	for _, ref := range obj.Spec.Validation.CACertificateRefs {
		id, ok := gatewayapi.CAID(obj.Namespace, ref)
		if !ok {
			const message = "%s cannot be a CA: only a ConfigMap or a Secret can"
			p.unresolved = p.unresolved.And(gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonInvalidKind, message, id))
			continue
		}
		cas, err := reader.Get(owner, references.Held(id))
		if err != nil {
			p.unresolved = p.unresolved.And(gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonInvalidCACertificateRef, "%v", err))
		}
		p.cas = union(p.cas, cas)
	}
}

func (p *tlsPolicy) validate(obj *gatewayv1.BackendTLSPolicy) {
	const invalid = gatewayv1.PolicyReasonInvalid
	validation := obj.Spec.Validation
	text, hasDepth := obj.Spec.Options[gatewayapi.VerifyDepthOption]
	switch depth, err := strconv.Atoi(string(text)); {
	case len(validation.SubjectAltNames) > 0:
		p.invalid = gatewayapi.Faultf(invalid, "subjectAltNames is not supported: Kong verifies only the name that it sends")
	case len(validation.CACertificateRefs) == 0:
		p.invalid = gatewayapi.Faultf(invalid, "wellKnownCACertificates is not supported: a Kong service cannot ask for the system's CAs")
	case len(p.cas) == 0:
		p.invalid = gatewayapi.Faultf(gatewayv1.BackendTLSPolicyReasonNoValidCACertificate, "%s", p.unresolved.Cause)
	case hasDepth && (err != nil || depth < 0 || depth > 64):
		p.invalid = gatewayapi.Faultf(invalid, "the option %s must be a whole number from 0 to 64", gatewayapi.VerifyDepthOption)
	case hasDepth:
		p.depth = new(depth)
	}
}

// applyTo makes a backend verify its endpoints as the policy asks, or closes it.
func (p *tlsPolicy) applyTo(b *ruleBackend) {
	switch {
	case p.invalid != nil:
		b.Close(fmt.Errorf("%s: %s", p.id, p.invalid.Cause))
	case b.Protocol == model.ProtocolGRPCS:
		b.Close(fmt.Errorf("%s cannot be honoured: Kong has no per-service verification for grpcs", p.id))
	default:
		b.verifiedName, b.Balancing.HostHeader = p.hostname, new(p.hostname)
		b.TLS.Verify, b.TLS.Depth, b.TLS.CAs = new(true), p.depth, p.cas
	}
}
