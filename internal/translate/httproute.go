package translate

import (
	"cmp"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/kong/go-kong/kong"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/filters"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

const answers500 = "the rule answers 500"

var noSettings annotations.Route

// requestRoute is a Kong route of an HTTPRoute or GRPCRoute, all but its name and match.
type requestRoute struct {
	of      *gatewayRoute
	rule    *rulePlan
	at      *reach
	backend *ruleService // Nil if plugins answer.
	broken  bool
}

// addHTTPRule adds a rule of an HTTPRoute or GRPCRoute, and reports whether Kong can express any of it.
func (t *translator) addHTTPRule(r *gatewayRoute, rule *rulePlan, backends []weightedBackend) (usable bool) {
	for _, err := range rule.dropped {
		t.unsupported(r, rule, err, "the match is left out")
	}
	if rule.unsupported != nil {
		t.unsupported(r, rule, rule.unsupported, answers500)
	}
	broken := !t.resolveExtensions(r, rule) || rule.unsupported != nil || len(rule.Backends) > 0 && len(backends) == 0

	reaches := t.reaches(r, rule)
	usable = len(reaches) == 0
	for _, at := range reaches {
		out := requestRoute{of: r, rule: rule, at: at}
		if len(backends) > 0 && rule.filters.Redirect == nil {
			out.backend = t.ruleService(r, rule, backends, at.host)
		}
		err := cmp.Or(at.unsupported, out.backend.checkHost(rule.filters.Host))
		if err != nil {
			t.unsupported(r, rule, err, answers500)
		}
		out.broken, usable = broken || err != nil, usable || err == nil
		t.adviseOfLeaks(r, at.except, t.otherPorts(at.listeners))
		t.adviseOfMixedSchemes(r, rule, at)
		for _, m := range rule.matches {
			if t.Kong.Flavor == kongconfig.Expressions {
				t.addExpressionRoutes(out, m)
			} else if !t.gateways.schemes.yields(at) {
				t.draftTraditionalRoute(out, m)
			}
		}
	}
	return usable && rule.unsupported == nil && len(rule.matches) > 0
}

// resolveExtensions reports whether a rule can have the plugins that its filters name. Unlike
// one in an annotation, such a plugin is never skipped, whatever it does and whatever the operator chose.
func (t *translator) resolveExtensions(r *gatewayRoute, rule *rulePlan) (ok bool) {
	if errors.Is(rule.unsupported, filters.ErrExtensionKind) {
		t.unresolved(r, rule, gatewayapi.Faultf(gatewayv1.RouteReasonInvalidKind, "%v", rule.unsupported), answers500)
	}
	ok = true
	for _, name := range rule.filters.Extensions {
		if g := t.group(mention{r.Object, annotations.PluginName{Namespace: r.ID.Namespace, Name: name}}); g.err != nil && !g.disabled && !t.Probe {
			t.unresolved(r, rule, gatewayapi.Faultf("InvalidExtensionRef", "%v", g.failure()), answers500)
			g.onTraffic, ok = true, false
		}
	}
	return ok
}

// addExpressionRoutes gives each match a route, since each has its own precedence.
func (t *translator) addExpressionRoutes(out requestRoute, m requestMatch) {
	name := out.of.plan.prefix + "." + hostInName(out.at.host) + "." + strconv.Itoa(out.rule.index) + "." + strconv.Itoa(m.index)
	add := func(name, echoed string, extra ...expression.Expr) {
		entity, scheme := t.requestEntity(out, name)
		terms := slices.Concat(t.onHost(expression.Host, out.at.host, out.at.except),
			[]expression.Expr{scheme, expression.NotOnPorts(t.otherPorts(out.at.listeners))}, extra, m.expression())
		entity.Expression, entity.Priority = new(string(expression.And(terms...))), t.priority(out.at.host, m.rank)
		t.addRoute(out.route(entity, m, echoed))
	}
	for _, method := range out.rule.filters.CORS.EchoedMethods() {
		add(name+".preflight-"+strings.ToLower(method), method,
			expression.Method.Equals(http.MethodOptions), expression.Header("Access-Control-Request-Method").Equals(method))
	}
	add(name, "")
}

func hostInName(host string) string { return cmp.Or(strings.ReplaceAll(host, "*", "_"), "_") }

// requestEntity returns a route without its match, and the test for its scheme if it needs one.
func (t *translator) requestEntity(out requestRoute, name string) (entity *kong.Route, scheme expression.Expr) {
	settings, at := out.of.plan.settings, out.at
	plain, secure := "http", "https"
	if out.of.ID.Kind == object.GRPCRoute {
		plain, secure = "grpc", "grpcs"
		if t.Kong.Flavor != kongconfig.Expressions { // As in KIC, so that a swap does not change the authority that backends see.
			settings.PreserveHost = cmp.Or(settings.PreserveHost, no)
		}
	}
	secureByAnnotation := len(settings.Protocols) == 1 && strings.HasSuffix(settings.Protocols[0], "s")
	switch upgrade := at.redirect.Upgrade(); {
	case upgrade != 0 && !out.broken:
		settings.Protocols, settings.RedirectCode = []string{secure}, upgrade
		scheme = expression.And(expression.Protocol.Equals("http"), expression.AnyPort)
	case secureByAnnotation, !at.plain && settings.RedirectCode != 0: // Its author wants plain requests redirected.
		settings.Protocols = []string{secure}
	case !at.plain:
		settings.Protocols, settings.RedirectCode = []string{secure}, t.gateways.schemes.upgrade(at.host)
		scheme = expression.And(expression.Protocol.Equals("https"), expression.AnyPort)
	case !at.secure:
		settings.Protocols, scheme = []string{plain}, expression.AnyPort
	default:
		settings.Protocols = []string{plain, secure}
	}
	if out.backend != nil && out.backend.verifiedName != "" {
		settings.PreserveHost = no
	}
	return newHTTPRoute(name, out.rule.tags, &settings, t.Kong.Flavor), scheme
}

func (out requestRoute) route(entity *kong.Route, m requestMatch, echoed string) *route {
	r, set := &route{owner: out.of.Object, entity: entity}, out.rule.filters
	r.name(r.owner, out.of.plan.plugins)
	if r.closed = out.broken || out.of.plan.closed; out.broken {
		r.closedStatus = http.StatusInternalServerError
		return r
	}
	for _, name := range set.Extensions {
		r.name(r.owner, []annotations.PluginName{{Namespace: out.of.ID.Namespace, Name: name}})
	}
	r.generated = generated(slices.Concat(set.Plugins, m.plugins, set.CORS.Plugins(echoed), out.at.redirect.Plugins())...)
	switch {
	case out.backend != nil:
		r.service = out.backend.service
	case set.Redirect == nil: // A plugin of the user's may answer first.
		last := filters.Terminate(http.StatusInternalServerError, "This rule has no backend")
		r.generated = append(r.generated, generatedPlugin{name: last.Name, config: last.Config, yields: true})
	}
	return r
}

func generated(plugins ...filters.Plugin) []generatedPlugin {
	out := make([]generatedPlugin, len(plugins))
	for i, p := range plugins {
		out[i] = generatedPlugin{name: p.Name, config: p.Config}
	}
	return out
}
