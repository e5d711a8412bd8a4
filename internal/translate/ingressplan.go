package translate

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kong/go-kong/kong"
	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pluginconfig"
)

// ingressPlan is all that follows from one Ingress alone.
type ingressPlan struct {
	routes    []plannedRoute
	fallback  *plannedRoute // From spec.defaultBackend.
	plugins   []annotations.PluginName
	generated []generatedPlugin
	closed    bool
	problems  []string
}

type plannedRoute struct {
	entity      *kong.Route
	host        string
	backend     backend
	serviceName string
	isFallback  bool
}

// ingressPlanner has what the steps of planning share.
type ingressPlanner struct {
	*ingressPlan
	ing         *netv1.Ingress
	settings    annotations.Route
	tags        []*string
	flavor      kongconfig.Flavor
	legacyRegex bool
}

func planIngress(ing *netv1.Ingress, flavor kongconfig.Flavor, opts Options, legacyRegex bool) *ingressPlan {
	p := ingressPlanner{ingressPlan: &ingressPlan{plugins: annotations.Plugins(ing)}, ing: ing, flavor: flavor, legacyRegex: legacyRegex}
	p.readAnnotations(opts)
	p.planRules()
	if b := ing.Spec.DefaultBackend; b != nil && p.isService(b, "spec.defaultBackend") && p.hasHosts("") {
		p.fallback = new(p.plan(ing.Namespace+"."+ing.Name, "", p.backendOf(b), []pathMatch{{bytePath, "/"}}))
		p.fallback.isFallback = true
		if flavor == kongconfig.Expressions {
			p.fallback.entity.Priority = new(uint64(0))
		}
	}
	return p.ingressPlan
}

func (p *ingressPlanner) problem(format string, args ...any) {
	p.problems = append(p.problems, fmt.Sprintf(format, args...))
}

func (p *ingressPlanner) readAnnotations(opts Options) {
	var problems, tagProblems []annotations.Problem
	p.settings, problems = annotations.ParseRoute(p.ing.Annotations)
	p.tags, tagProblems = tagsFor(object.IDOf(p.ing), p.ing.UID, p.ing.Annotations)
	problems = slices.Concat(problems, tagProblems, dropBadHeaderRegexes(&p.settings, p.flavor))
	switch {
	case p.settings.Rewrite == "":
	case opts.RewriteURIs:
		p.generated = []generatedPlugin{{name: requestTransformer, config: pluginconfig.Config{"replace": pluginconfig.Config{"uri": p.settings.Rewrite}}}}
	default:
		problems = append(problems, annotations.Problem{Key: annotations.Rewrite, Cause: "needs --feature-gates=RewriteURIs=true", Protective: true})
	}
	for _, problem := range problems {
		p.problems = append(p.problems, problemEffect(problem))
		p.closed = p.closed || problem.Protective
	}
}

// planRules makes one route for each host and backend, with all their paths.
func (p *ingressPlanner) planRules() {
	type key struct {
		host    string
		backend backend
	}
	var order []key
	paths := map[key][]pathMatch{}
	for i, rule := range p.ing.Spec.Rules {
		if rule.HTTP == nil || !p.hasHosts(rule.Host) {
			continue
		}
		for j, path := range rule.HTTP.Paths {
			field := fmt.Sprintf("spec.rules[%d].http.paths[%d]", i, j)
			if !p.isService(&path.Backend, field) {
				continue
			}
			match, err := p.pathOf(path)
			if err != nil {
				p.problem("%s is left out: %v", field, err)
				continue
			}
			k := key{rule.Host, p.backendOf(&path.Backend)}
			if paths[k] == nil {
				order = append(order, k)
			}
			if !slices.Contains(paths[k], match) {
				paths[k] = append(paths[k], match)
			}
		}
	}
	for _, k := range order {
		name := strings.Join([]string{p.ing.Namespace, p.ing.Name, k.backend.name, strings.ReplaceAll(k.host, "*", "_"), k.backend.portText()}, ".")
		p.routes = append(p.routes, p.plan(name, k.host, k.backend, paths[k]))
	}
}

// hasHosts is false for a rule that aliases were to limit, when none of them is
// valid. Serving it, or closing it, would take that path on every host.
func (p *ingressPlanner) hasHosts(host string) bool {
	if host != "" || p.settings.HostAliases != nil || strings.Trim(p.ing.Annotations[annotations.HostAliases], ", \t\r\n") == "" {
		return true
	}
	p.problem("rules without a host are left out, since %s has no valid host to limit them to", annotations.HostAliases)
	return false
}

func (p *ingressPlanner) isService(b *netv1.IngressBackend, field string) bool {
	if b.Service == nil {
		p.problem("%s is left out: only a Service can be a backend", field)
	}
	return b.Service != nil
}

func (p *ingressPlanner) backendOf(b *netv1.IngressBackend) backend {
	return backend{namespace: p.ing.Namespace, name: b.Service.Name, port: b.Service.Port.Number, portName: b.Service.Port.Name}
}

func (b backend) portText() string {
	if b.portName != "" {
		return b.portName
	}
	return strconv.Itoa(int(b.port))
}

var plainPathPattern = regexp.MustCompile(`^[A-Za-z0-9._~/%-]*$`)

func (p *ingressPlanner) pathOf(path netv1.HTTPIngressPath) (pathMatch, error) {
	kind, value := bytePath, path.Path
	regex, marked := strings.CutPrefix(value, p.settings.RegexPrefix)
	switch {
	case path.PathType != nil && *path.PathType == netv1.PathTypeExact:
		kind = exactPath
	case path.PathType != nil && *path.PathType == netv1.PathTypePrefix:
		kind = segmentPath
	case marked && regex == "":
		kind, value = regexPath, "/"
	case marked:
		kind, value = regexPath, regex
	case p.legacyRegex && p.flavor != kongconfig.Expressions && !plainPathPattern.MatchString(value):
		kind = regexPath
	}
	return newPathMatch(kind, value, p.flavor)
}

func (p *ingressPlanner) plan(name, host string, b backend, paths []pathMatch) plannedRoute {
	m := match{paths: paths, methods: p.settings.Methods, snis: p.settings.SNIs, headers: p.settings.Headers}
	if host != "" {
		m.hosts = []string{host}
	}
	for _, alias := range p.settings.HostAliases {
		if alias != host {
			m.hosts = append(m.hosts, alias)
		}
	}
	entity := newHTTPRoute(name, p.tags, &p.settings, p.flavor)
	m.applyTo(entity, p.flavor)
	return plannedRoute{entity: entity, host: host, backend: b, serviceName: b.namespace + "." + b.name + "." + b.portText()}
}
