package gateway

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
	"github.com/refgate/refgate/internal/source/gateway/filters"
)

// ruleReader resolves what the rules of a route refer to.
type ruleReader struct {
	in       *source.Reader
	gateways *gateways
	refs     backendRefs
	backends *ruleBackends
	plugins  PluginResolver
}

// readRoute gives a route its placements and the faults for its status. It returns all else that the route asks for.
func (rr ruleReader) readRoute(route *attachedRoute) (traffic model.Traffic) {
	route.plan.notes.ReportTo(rr.in.Report, route.owner)
	if !rr.in.Meter.Charge(route.owner, route.memory(rr.in.Kong.Flavor)) {
		return traffic
	}
	route.try(rr.in.Report, func() { traffic.Hosts = rr.gateways.claimDeepHosts(route.sites) })
	usable := false
	for i := range route.plan.rules {
		rule := &route.plan.rules[i]
		// Each step is tried by itself, so that a rule whose backends panic still gets its routes, closed.
		var services []backend.Weighted
		route.try(rr.in.Report, func() { services = rr.refs.resolveAll(route, rule) })
		route.try(rr.in.Report, func() {
			if route.IsStream() {
				traffic.Streams = append(traffic.Streams, rr.streamClaims(route, rule, services)...)
				return
			}
			plugins, broken := rr.resolvePlugins(route, rule)
			traffic.BrokenPlugins = append(traffic.BrokenPlugins, broken...)
			usable = rr.placeRule(route, rule, services, plugins, len(broken) > 0) || usable
		})
	}
	for i := range traffic.Streams {
		traffic.Streams[i].Closed = route.closed
	}
	route.Unusable = !usable && route.Unsupported != nil
	return traffic
}

// resolvePlugins returns the references of a rule, and the names of the broken plugins among those that its filters name.
// Unlike one in an annotation, such a plugin is never skipped, whatever it does and whatever the operator chose.
func (rr ruleReader) resolvePlugins(route *attachedRoute, rule *rulePlan) (refs []model.PluginRef, broken []model.PluginName) {
	if errors.Is(rule.unsupported, filters.ErrExtensionKind) {
		fault := gatewayapi.Faultf(gatewayv1.RouteReasonInvalidKind, "%v", rule.unsupported)
		route.unresolved(rr.in.Report, rule, fault, route.failureEffect())
	}
	refs, extensions := route.pluginRefs(rule)
	for i := range extensions {
		ref := &extensions[i]
		rr.plugins.Resolve(ref)
		if err := ref.Plugin.Failure(); err != nil && !ref.Plugin.Disabled && !rr.in.Groups.IsProbe() {
			route.unresolved(rr.in.Report, rule, gatewayapi.Faultf("InvalidExtensionRef", "%v", err), route.failureEffect())
			broken = append(broken, ref.Name)
		}
	}
	return refs, broken
}

// placeRule adds the placements of a rule of an HTTPRoute or GRPCRoute, and reports whether Kong can express any of it.
func (rr ruleReader) placeRule(
	route *attachedRoute, rule *rulePlan, services []backend.Weighted, plugins []model.PluginRef, lacksPlugin bool,
) (usable bool) {
	report := rr.in.Report
	for _, err := range rule.dropped {
		route.unsupported(report, rule, err, "the match is left out")
	}
	if rule.unsupported != nil {
		route.unsupported(report, rule, rule.unsupported, route.failureEffect())
	}
	broken := lacksPlugin || rule.unsupported != nil || len(rule.Backends) > 0 && len(services) == 0

	bindings := bindHosts(route.sites, rule.filters.Redirect, rr.in.Kong)
	usable = len(bindings) == 0
	for _, at := range bindings {
		at.exceptPorts = rr.gateways.otherPorts(at.listeners)
		rr.adviseOfLeaks(route, at.exceptHosts, at.exceptPorts)
		onHost := placement{hostBinding: at, route: route, rule: rule, plugins: plugins}
		if len(services) > 0 && rule.filters.Redirect == nil {
			onHost.backend = rr.backends.get(route, rule, services, backendUse{host: at.host})
		}
		err := cmp.Or(at.redirectErr, onHost.backend.checkHost(rule.filters.Host))
		if err != nil {
			route.unsupported(report, rule, err, route.failureEffect())
		}
		onHost.broken, usable = broken || err != nil, usable || err == nil
		answersByItself := !onHost.broken && onHost.backend == nil && rule.filters.Redirect == nil
		for i := range rule.matches {
			p := onHost
			p.match = &rule.matches[i]
			p.pluginMayAnswer = answersByItself && slices.ContainsFunc(plugins, rr.mayStandInForBackend)
			route.placements = append(route.placements, &p)
		}
	}
	return usable && rule.unsupported == nil && len(rule.matches) > 0
}

func (rr ruleReader) mayStandInForBackend(ref model.PluginRef) bool {
	rr.plugins.Resolve(&ref)
	return ref.Plugin.MayStandInForBackend()
}

// adviseOfLeaks tells a route when Kong cannot keep it off the listeners that it is not attached to.
func (rr ruleReader) adviseOfLeaks(route *attachedRoute, exceptHosts []string, exceptPorts []int) {
	profile, report := rr.in.Kong, rr.in.Report
	switch {
	case len(exceptHosts)+len(exceptPorts) == 0:
	case profile.Flavor != kong.Expressions:
		report.Advisef(route.owner, "the router flavor %s cannot keep it off listeners that have a narrower hostname or another port: "+
			"that takes %s", profile.Flavor, kong.Expressions)
	case !profile.CanNegate() && slices.ContainsFunc(exceptHosts, func(host string) bool { return host[0] == '*' }):
		report.Advisef(route.owner, "Kong before 3.6 cannot keep it off listeners that have a narrower wildcard hostname")
	case !profile.KnowsHTTPPort() && len(exceptPorts) > 0:
		report.Advisef(route.owner, "Kong before 3.6 cannot keep it off listeners that have another port")
	}
}

// hostBinding is the sites of a rule that one Kong route can serve: one hostname, on listeners that treat it alike.
type hostBinding struct {
	host      string
	listeners []*gatewayapi.Listener
	// exceptHosts and exceptPorts belong to other listeners.
	exceptHosts []string
	exceptPorts []int
	// plain and secure say whether there is an HTTP listener among its own, and an HTTPS one.
	plain, secure bool
	redirect      filters.Answer
	// redirectErr says why the rule cannot redirect here.
	redirectErr error
}

func bindHosts(sites []gatewayapi.Site, redirect *filters.Redirect, profile kong.Profile) (bindings []hostBinding) {
	hasPlugin := redirect != nil && profile.HasPlugin("redirect")
	seen := map[string]bool{} // A route may have thousands of aliases, and most need no search.
	for _, site := range sites {
		l := site.Listener
		origin := filters.Origin{Scheme: strings.ToLower(string(l.Spec.Protocol)), Host: site.Host, Port: l.Spec.Port}
		answer, err := redirect.Answer(origin, hasPlugin)
		i := -1
		if seen[site.Host] {
			i = slices.IndexFunc(bindings, func(b hostBinding) bool {
				return b.host == site.Host && b.redirect == answer && slices.Equal(b.exceptHosts, site.Except)
			})
		}
		seen[site.Host] = true
		if i < 0 {
			i = len(bindings)
			bindings = append(bindings, hostBinding{host: site.Host, exceptHosts: site.Except, redirect: answer, redirectErr: err})
		}
		b := &bindings[i]
		b.listeners = append(b.listeners, l)
		b.plain, b.secure = b.plain || origin.Scheme == "http", b.secure || origin.Scheme == "https"
	}
	return bindings
}
