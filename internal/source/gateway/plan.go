package gateway

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"k8s.io/utils/ptr"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/gateway/filters"
	"github.com/refgate/refgate/internal/source/noeffect"
)

// routePlan is all that follows from one route alone.
type routePlan struct {
	route *gatewayapi.Route
	// prefix starts the names of its entities, as in "httproute.shop.web".
	prefix   string
	settings annotations.Route
	// headers are the valid matches among the settings.
	headers []model.FieldMatch
	plugins []model.PluginName
	tags    model.Tags
	rules   []rulePlan
	notes   source.Notes
	closed  bool
}

type rulePlan struct {
	gatewayapi.Rule
	index   int
	tags    model.Tags
	filters *filters.Set
	// unsupported says why the rule has to answer with an error.
	unsupported error
	matches     []matchPlan
	// dropped says why each of the other matches cannot be written for Kong.
	dropped []error
}

func (r *rulePlan) String() string { return fmt.Sprintf("spec.rules[%d]", r.index) }

func planRoute(key planKey, profile kong.Profile) routePlan {
	obj := key.route
	route := gatewayapi.RouteOf(obj)
	tags, problems := source.ParseTags(obj)
	if key.forOutline {
		tags = model.NewTags(route.ID, obj.GetUID(), nil)
	}
	p := routePlan{
		route: route, tags: tags, plugins: annotations.Plugins(obj), rules: make([]rulePlan, len(route.Rules)),
		prefix: strings.ToLower(string(route.ID.Kind)) + "." + route.ID.Namespace + "." + route.ID.Name,
	}
	if !route.IsStream() {
		problems = append(problems, p.readAnnotations(profile.Flavor)...)
	}
	p.closed = p.notes.AddProblems(problems)
	for i, rule := range route.Rules {
		p.rules[i] = p.planRule(i, rule, profile)
	}
	noeffect.Note(&p.notes, obj)
	return p
}

func (p *routePlan) readAnnotations(flavor kong.Flavor) []annotations.Problem {
	settings, problems := annotations.ParseRoute(p.route.Object.GetAnnotations())
	p.settings = settings
	if flavor == kong.Expressions {
		if len(settings.Methods)+len(settings.SNIs)+len(settings.HostAliases)+len(settings.Headers) > 0 {
			p.notes.Advisef("the annotations for methods, SNIs, host aliases and headers are ignored under the router flavor %s: "+
				"use the spec's matches", flavor)
		}
		return problems
	}
	headers, headerProblems := source.HeaderMatches(&settings, flavor)
	p.headers, p.route.Aliases = headers, settings.HostAliases
	return append(problems, headerProblems...)
}

func (p *routePlan) planRule(index int, spec gatewayapi.Rule, profile kong.Profile) rulePlan {
	rule := rulePlan{Rule: spec, index: index, tags: p.tags}
	if spec.Name != "" {
		rule.tags = p.tags.WithRule(spec.Name)
	}
	rule.filters, rule.unsupported = filters.Parse(spec.Filters)
	if slices.ContainsFunc(spec.Backends, func(b gatewayv1.HTTPBackendRef) bool { return len(b.Filters) > 0 }) {
		rule.unsupported = errors.New("one backend of several cannot have filters, since Kong runs plugins before it picks a target")
	}
	for i, m := range spec.Matches {
		planned, err := planMatch(model.PositionOf(index, i), m, rule.filters, p.route.ID.Kind, profile)
		if err != nil {
			rule.dropped = append(rule.dropped, fmt.Errorf("matches[%d]: %w", i, err))
			continue
		}
		rule.matches = append(rule.matches, planned)
	}
	if spec.Sessions != nil {
		p.notes.Advisef("%s: sessionPersistence is ignored: hash on a cookie with a KongUpstreamPolicy", &rule)
	}
	if retry := spec.Retry; retry != nil && (len(retry.Codes) > 0 || retry.Backoff != nil) {
		p.notes.Advisef("%s: retry.codes and retry.backoff are ignored: Kong retries only errors and timeouts, and at once", &rule)
	}
	return rule
}

// conditions returns what a match asks of a request besides its host and path.
// Under a traditional router the annotations replace its method and headers, as in KIC.
func (p *routePlan) conditions(m *matchPlan, flavor kong.Flavor) model.Conditions {
	c := model.Conditions{Methods: m.methods, Headers: m.headers, Query: m.query}
	if flavor == kong.Expressions {
		return c
	}
	c.SNIs = p.settings.SNIs
	if p.settings.Methods != nil {
		c.Methods = p.settings.Methods
	}
	if p.settings.Headers != nil {
		c.Headers = p.headers
	}
	return c
}

// timeout returns the shorter of a rule's timeouts, where 0 is none, and whether it has any.
func (r *rulePlan) timeout() (shortest time.Duration, set bool) {
	for _, text := range []*gatewayv1.Duration{r.Timeouts.BackendRequest, r.Timeouts.Request} {
		if text == nil {
			continue
		}
		d, err := time.ParseDuration(string(*text))
		set = set || err == nil
		if err == nil && d > 0 {
			shortest = min(d, cmp.Or(shortest, d))
		}
	}
	return shortest, set
}

// attempts returns how often a rule asks for a request to be retried, or nil.
func (r *rulePlan) attempts() *int { return ptr.Deref(r.Retry, gatewayv1.HTTPRouteRetry{}).Attempts }

// CheckHTTPRoute reports what is wrong with one HTTPRoute by itself. It returns a route
// for each match, bound to nothing and without the hosts and ports that come from listeners.
func CheckHTTPRoute(in *source.Reader, obj *gatewayv1.HTTPRoute) (routes []*model.Route) {
	owner, plan := in.Owner(obj), planRoute(planKey{route: obj}, in.Kong)
	plan.notes.ReportTo(in.Report, owner)
	for i := range plan.rules {
		rule := &plan.rules[i]
		for _, err := range append(rule.dropped, rule.unsupported) {
			if err != nil {
				in.Report.Brokenf(owner, "%s: %w", rule, err)
			}
		}
		for _, m := range rule.matches {
			match := &model.RequestMatch{Paths: []model.Path{m.path}}
			match.SetConditions(plan.conditions(&m, in.Kong.Flavor))
			routes = append(routes, &model.Route{Owner: owner, RouteSpec: &model.RouteSpec{
				Name: fmt.Sprintf("%s.%d.%d", plan.prefix, rule.index, m.index), Tags: rule.tags,
				Match: match, Precedence: model.Precedence{Class: model.GatewayRule, Rank: m.rank},
				Protocols: plan.settings.Protocols, Handling: source.Handling(&plan.settings),
			}})
		}
	}
	return routes
}
