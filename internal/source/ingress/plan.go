package ingress

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	netv1 "k8s.io/api/networking/v1"
	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// plan is all that follows from one Ingress alone.
type plan struct {
	routes    []plannedRoute
	fallback  *plannedRoute // From spec.defaultBackend.
	plugins   []model.PluginName
	generated []model.GeneratedPlugin
	notes     source.Notes
	closed    bool

	unenforcedAccess bool // It has an access rule for ingress-nginx.
}

type plannedRoute struct {
	spec    model.RouteSpec
	service *netv1.IngressServiceBackend
	hasHost bool
	// isFreed means that the route is for ACME challenges, and is neither rewritten nor withheld.
	isFreed bool
	// isNarrowed means that this is a copy for one translation, without the hosts that belong to other namespaces.
	isNarrowed bool
}

// host returns the host of the route's rule, which comes before any alias. It is empty if the rule has none.
func (r *plannedRoute) host() string {
	if !r.hasHost {
		return ""
	}
	return r.hosts()[0]
}

// hosts returns the host of the route's rule and the aliases.
func (r *plannedRoute) hosts() []string { return r.spec.Match.(*model.RequestMatch).Hosts }

func refOf(namespace string, service *netv1.IngressServiceBackend) backend.Ref {
	return backend.Ref{Namespace: namespace, Name: service.Name, Port: service.Port.Number, PortName: service.Port.Name}
}

// planner has what all routes of one Ingress have in common.
type planner struct {
	ing        *netv1.Ingress
	flavor     kong.Flavor
	opts       Options
	settings   annotations.Route
	conditions model.Conditions
	tags       model.Tags
	notes      source.Notes
}

func newPlan(ing *netv1.Ingress, flavor kong.Flavor, opts Options) plan {
	settings, problems := annotations.ParseRoute(ing.Annotations)
	tags, tagProblems := source.ParseTags(ing)
	headers, headerProblems := source.HeaderMatches(&settings, flavor)
	problems = slices.Concat(problems, tagProblems, headerProblems)

	out := plan{plugins: annotations.Plugins(ing)}
	switch {
	case settings.Rewrite == "":
	case opts.RewriteURIs:
		out.generated = []model.GeneratedPlugin{model.ReplacePath(settings.Rewrite)}
	default:
		problems = append(problems, annotations.Problem{
			Key: annotations.Rewrite, Cause: "needs --feature-gates=RewriteURIs=true", Protective: true,
		})
	}

	p := planner{ing: ing, flavor: flavor, opts: opts, settings: settings, conditions: conditionsOf(&settings, headers), tags: tags}
	out.closed = p.notes.AddProblems(problems)
	out.routes, out.fallback = p.planRules(), p.planFallback()
	out.unenforcedAccess = p.noteNoEffect()
	out.notes = p.notes
	return out
}

func conditionsOf(settings *annotations.Route, headers []model.FieldMatch) model.Conditions {
	return model.Conditions{Methods: settings.Methods, SNIs: settings.SNIs, Headers: headers}
}

// planRules makes one route for each host and backend, with all their paths.
func (p *planner) planRules() []plannedRoute {
	type destination struct {
		host    string
		service netv1.IngressServiceBackend
	}
	var routes []plannedRoute
	matches := map[destination]*model.RequestMatch{}
	for i, rule := range p.ing.Spec.Rules {
		if rule.HTTP == nil || !p.hasHosts(rule.Host) {
			continue
		}
		for j, entry := range rule.HTTP.Paths {
			field, service := fmt.Sprintf("spec.rules[%d].http.paths[%d]", i, j), entry.Backend.Service
			if !p.isService(&entry.Backend, field) {
				continue
			}
			path, err := p.pathOf(entry)
			if err != nil {
				p.notes.Brokenf("%s is left out: %v", field, err)
				continue
			}
			key := destination{rule.Host, *service}
			match := matches[key]
			if match == nil {
				match = p.match(rule.Host)
				matches[key] = match
				spec := p.spec(p.routeName(rule.Host, service), match, model.IngressRule)
				routes = append(routes, plannedRoute{spec: spec, service: service, hasHost: rule.Host != ""})
			}
			path.Position = model.PositionOf(i, j)
			match.AddPath(path)
		}
	}
	return slices.Clone(p.freeChallenges(routes)) // A memo keeps the list, and the copy has no spare capacity.
}

func (p *planner) planFallback() *plannedRoute {
	b := p.ing.Spec.DefaultBackend
	if b == nil || !p.isService(b, "spec.defaultBackend") || !p.hasHosts("") {
		return nil
	}
	match := p.match("")
	match.Paths = []model.Path{{Kind: model.BytePath, Value: "/"}}
	return &plannedRoute{spec: p.spec(p.ing.Namespace+"."+p.ing.Name, match, model.LastResort), service: b.Service}
}

// routeName returns KIC's name for the route of a host and backend.
func (p *planner) routeName(host string, service *netv1.IngressServiceBackend) string {
	port := refOf(p.ing.Namespace, service).PortText()
	return strings.Join([]string{p.ing.Namespace, p.ing.Name, service.Name, strings.ReplaceAll(host, "*", "_"), port}, ".")
}

// hasHosts is false for a rule that aliases were to limit, when none of them is
// valid. Serving it, or closing it, would take that path on every host.
func (p *planner) hasHosts(host string) bool {
	if host != "" || p.settings.HostAliases != nil || strings.Trim(p.ing.Annotations[annotations.HostAliases], ", \t\r\n") == "" {
		return true
	}
	p.notes.Brokenf("rules without a host are left out, since %s has no valid host to limit them to", annotations.HostAliases)
	return false
}

func (p *planner) isService(b *netv1.IngressBackend, field string) bool {
	if b.Service == nil {
		p.notes.Brokenf("%s is left out: only a Service can be a backend", field)
	}
	return b.Service != nil
}

var plainPathPattern = regexp.MustCompile(`^[A-Za-z0-9._~/%-]*$`)

func (p *planner) pathOf(entry netv1.HTTPIngressPath) (model.Path, error) {
	kind, value := model.BytePath, entry.Path
	regex, marked := strings.CutPrefix(value, p.settings.RegexPrefix)
	switch pathType := ptr.Deref(entry.PathType, ""); {
	case pathType == netv1.PathTypeExact:
		kind = model.ExactPath
	case pathType == netv1.PathTypePrefix:
		kind = model.SegmentPath
	case marked && regex == "":
		kind, value = model.RegexPath, "/"
	case marked:
		kind, value = model.RegexPath, regex
	case p.opts.LegacyRegex && p.flavor != kong.Expressions && !plainPathPattern.MatchString(value):
		kind = model.RegexPath
	}
	return model.NewPath(kind, value, p.flavor)
}

// match returns the match for a rule's host, as yet without paths.
func (p *planner) match(host string) *model.RequestMatch {
	m := &model.RequestMatch{}
	m.SetConditions(p.conditions)
	if host != "" {
		m.Hosts = []string{host}
	}
	for _, alias := range p.settings.HostAliases {
		if alias != host {
			m.Hosts = append(m.Hosts, alias)
		}
	}
	if protocols := p.settings.Protocols; len(protocols) == 1 && !model.UsesTLS(protocols[0]) {
		m.Scheme = model.PlainOnly
	}
	return m
}

func (p *planner) spec(name string, match *model.RequestMatch, class model.Class) model.RouteSpec {
	return model.RouteSpec{
		Name: name, Tags: p.tags, Match: match, Precedence: model.Precedence{Class: class, Ordering: source.Ordering(&p.settings)},
		Protocols: p.settings.Protocols, Handling: source.Handling(&p.settings),
	}
}
