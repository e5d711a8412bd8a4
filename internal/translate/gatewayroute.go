package translate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/filters"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// gatewayRoute is a route of the Gateway API on its way into the config.
type gatewayRoute struct {
	*gatewayapi.Attachment
	plan  *routePlan
	sites []gatewayapi.Site
	// drafts are its routes for a traditional flavor, which are yet to be merged.
	drafts []*draft
}

// addGatewayRoutes adds the routes oldest first, which is how ties are broken, and returns their status.
func (t *translator) addGatewayRoutes() map[object.ID][]gatewayv1.RouteParentStatus {
	var routes []*gatewayRoute
	for _, obj := range t.Snapshot.OfKinds(gatewayapi.RouteKinds...) {
		if !gatewayapi.HasParent(obj, func(id object.ID) bool { return t.gateways.byID[id] != nil }) {
			continue
		}
		plan := t.Memo.gatewayRoutes.get(obj, func() *routePlan { return planRoute(obj, t.Kong.Flavor) })
		namespace, _ := store.Get[*corev1.Namespace](t.Snapshot, "", obj.GetNamespace())
		attachment := gatewayapi.Attach(plan.route, t.gateways.byID, namespace)
		routes = append(routes, &gatewayRoute{Attachment: attachment, plan: plan, sites: attachment.Sites()})
	}
	t.findSchemeOverlaps(routes)

	statuses := make(map[object.ID][]gatewayv1.RouteParentStatus, len(routes))
	for _, r := range routes {
		t.addGatewayRoute(r)
		t.reportFaults(r.Object, r.Rejections()...)
		statuses[r.ID] = r.Conclude()
	}
	t.refuseUnmatchedCalls(routes)
	return statuses
}

func (t *translator) addGatewayRoute(r *gatewayRoute) {
	for _, f := range r.plan.findings {
		t.record(r.Object, f.Severity, f.Message)
	}
	for _, site := range r.sites {
		t.extendWildcard(site)
	}
	usable := false
	for i := range r.plan.rules {
		rule := &r.plan.rules[i]
		backends := t.resolveBackends(r, rule)
		if r.IsStream() {
			t.addStreamRule(r, rule, backends)
		} else {
			usable = t.addHTTPRule(r, rule, backends) || usable
		}
	}
	t.addDrafts(r)
	r.Unusable = !usable && r.Unsupported != nil
}

// unsupported records that a part of a rule cannot be honoured, and what comes of that.
func (t *translator) unsupported(r *gatewayRoute, rule *rulePlan, err error, effect string) {
	fault := gatewayapi.Faultf(gatewayv1.RouteReasonUnsupportedValue, "%s: %v; %s", rule, err, effect)
	r.Unsupported = r.Unsupported.And(fault)
	t.reportFaults(r.Object, fault)
}

// unresolved records that a reference of a rule leads nowhere, and what comes of that.
func (t *translator) unresolved(r *gatewayRoute, rule *rulePlan, cause *gatewayapi.Fault, effect string) {
	fault := gatewayapi.Faultf(cause.Reason, "%s: %s; %s", rule, cause.Cause, effect)
	r.Unresolved = r.Unresolved.And(fault)
	t.reportFaults(r.Object, fault)
}

// routePlan is all that follows from one route alone.
type routePlan struct {
	route *gatewayapi.Route
	// prefix starts the names of its entities, as in "httproute.shop.web".
	prefix   string
	settings annotations.Route
	plugins  []annotations.PluginName
	tags     []*string
	rules    []rulePlan
	closed   bool
	findings []Finding // With only a severity and a message.
}

type rulePlan struct {
	gatewayapi.Rule
	index   int
	tags    []*string
	filters *filters.Set
	// unsupported says why the rule has to answer 500.
	unsupported error
	matches     []requestMatch
	// dropped says why each of the other matches cannot be written for Kong.
	dropped []error
}

func (r *rulePlan) String() string { return fmt.Sprintf("spec.rules[%d]", r.index) }

func planRoute(obj object.Object, flavor kongconfig.Flavor) *routePlan {
	route := gatewayapi.RouteOf(obj)
	p := &routePlan{route: route, prefix: strings.ToLower(string(route.ID.Kind)) + "." + route.ID.Namespace + "." + route.ID.Name, plugins: annotations.Plugins(obj)}
	var problems []annotations.Problem
	p.tags, problems = tagsFor(route.ID, obj.GetUID(), obj.GetAnnotations())
	if !route.IsStream() {
		problems = append(problems, p.readAnnotations(flavor)...)
	}
	for _, problem := range problems {
		p.findings = append(p.findings, Finding{Severity: Broken, Message: problemEffect(problem)})
		p.closed = p.closed || problem.Protective
	}
	for i, rule := range route.Rules {
		p.rules = append(p.rules, p.planRule(i, rule, flavor))
	}
	return p
}

func (p *routePlan) advise(format string, args ...any) {
	p.findings = append(p.findings, Finding{Severity: Advice, Message: fmt.Sprintf(format, args...)})
}

func (p *routePlan) readAnnotations(flavor kongconfig.Flavor) (problems []annotations.Problem) {
	p.settings, problems = annotations.ParseRoute(p.route.Object.GetAnnotations())
	s := &p.settings
	if flavor != kongconfig.Expressions {
		p.route.Aliases = s.HostAliases
		return append(problems, dropBadHeaderRegexes(s, flavor)...)
	}
	if len(s.Methods)+len(s.SNIs)+len(s.HostAliases)+len(s.Headers) > 0 {
		p.advise("the annotations for methods, SNIs, host aliases and headers are ignored under the router flavor %s: use the spec's matches", flavor)
	}
	return problems
}

func (p *routePlan) planRule(index int, spec gatewayapi.Rule, flavor kongconfig.Flavor) rulePlan {
	rule := rulePlan{Rule: spec, index: index, tags: p.tags}
	if spec.Name != "" {
		afterOurs := slices.IndexFunc(p.tags, func(tag *string) bool { return strings.HasPrefix(*tag, "k8s-version:") }) + 1
		rule.tags = slices.Insert(slices.Clone(p.tags), afterOurs, new("k8s-named-route-rule:"+spec.Name))
	}
	rule.filters, rule.unsupported = filters.Parse(spec.Filters)
	if slices.ContainsFunc(spec.Backends, func(b gatewayv1.HTTPBackendRef) bool { return len(b.Filters) > 0 }) {
		rule.unsupported = errors.New("one backend of several cannot have filters, since Kong runs plugins before it picks a target")
	}
	for i, m := range spec.Matches {
		if planned, err := planMatch(i, m, rule.filters, p.route.ID.Kind, flavor); err != nil {
			rule.dropped = append(rule.dropped, fmt.Errorf("matches[%d]: %w", i, err))
		} else {
			rule.matches = append(rule.matches, planned)
		}
	}
	if spec.Sessions != nil {
		p.advise("%s: sessionPersistence is ignored: hash on a cookie with a KongUpstreamPolicy", &rule)
	}
	if retry := spec.Retry; retry != nil && (len(retry.Codes) > 0 || retry.Backoff != nil) {
		p.advise("%s: retry.codes and retry.backoff are ignored: Kong retries only errors and timeouts, and at once", &rule)
	}
	return rule
}
