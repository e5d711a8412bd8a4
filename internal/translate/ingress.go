package translate

import (
	"slices"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
)

func (t *translator) addIngresses() {
	params := t.classParameters()
	var fallback *netv1.Ingress
	var fallbackPlan *ingressPlan
	for _, ing := range store.All[*netv1.Ingress](t.Snapshot) {
		plan := t.Memo.ingresses.get(ingressKey{ing, params.EnableLegacyRegexDetection}, func() *ingressPlan {
			return planIngress(ing, t.Kong.Flavor, t.Options, params.EnableLegacyRegexDetection)
		})
		for _, problem := range plan.problems {
			t.record(ing, Broken, problem)
		}
		var withheld, secured []string
		for _, tls := range ing.Spec.TLS {
			switch usable := t.claimHosts(ing, tls.SecretName, tls.Hosts); {
			case !t.Options.WithholdWithoutCertificate || tls.SecretName == "":
			case usable:
				secured = append(secured, tls.Hosts...)
			default:
				withheld = append(withheld, tls.Hosts...)
			}
		}
		for _, planned := range plan.routes {
			closed := !slices.Contains(secured, planned.host) && slices.ContainsFunc(withheld, func(name string) bool { return coversHost(name, planned.host) })
			t.addIngressRoute(ing, plan, planned, params, closed)
		}
		switch {
		case plan.fallback == nil:
		case fallback == nil:
			fallback, fallbackPlan = ing, plan
		default:
			t.advise(ing, "spec.defaultBackend is not used: there is one for all namespaces, and %s has it", rival(fallback, ing))
		}
	}
	if fallback != nil { // It comes last, so that its service has no path only if no rule shares it.
		t.addIngressRoute(fallback, fallbackPlan, *fallbackPlan.fallback, params, false)
	}
}

func (t *translator) addIngressRoute(ing *netv1.Ingress, plan *ingressPlan, planned plannedRoute, params kongv1alpha1.IngressClassParametersSpec, closed bool) {
	svc := t.ingressService(planned, params.ServiceUpstream)
	if svc.missing != nil {
		t.report(ing, "%w; its paths answer 503", svc.missing)
	}
	r := &route{owner: ing, entity: planned.entity, service: svc, generated: plan.generated}
	r.closed = closed || plan.closed
	r.name(ing, plan.plugins)
	t.addRoute(r)
}

// classParameters returns the parameters of our IngressClass, the only one in the store.
func (t *translator) classParameters() (spec kongv1alpha1.IngressClassParametersSpec) {
	for _, class := range store.All[*netv1.IngressClass](t.Snapshot) {
		named := references.IngressClass(class).Uses
		if class.Spec.Parameters != nil && len(named) == 0 {
			t.report(class, "spec.parameters is ignored: it must give the apiGroup, kind, scope, namespace and name of an IngressClassParameters")
		}
		for _, id := range named {
			if params, ok := t.Snapshot.Object(id).(*kongv1alpha1.IngressClassParameters); ok {
				return params.Spec
			}
			t.report(class, "%s does not exist; the defaults are used", id)
		}
	}
	return spec
}

// problemEffect says what becomes of the routes of an object with a bad annotation.
func problemEffect(problem annotations.Problem) string {
	if problem.Protective {
		return problem.String() + "; the routes are closed"
	}
	return problem.String() + "; it is ignored"
}
