package gateway

import (
	"cmp"
	"net/http"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/gateway/filters"
)

// placement is one match of a rule on one hostname.
type placement struct {
	// hostBinding is a copy, so that it can be changed for one match of the rule.
	hostBinding
	route   *attachedRoute
	rule    *rulePlan
	match   *matchPlan
	plugins []model.PluginRef
	backend *ruleBackend // Nil if plugins answer.
	// broken means that the rule answers with an error here.
	broken bool
	// pluginMayAnswer means that the rule has no backend, and names a plugin that may be there to answer in place of one.
	pluginMayAnswer bool

	schemeChanges
}

// upgradeStatus returns the status of a redirect that only moves to https, or else 0.
func (p *placement) upgradeStatus() int {
	if p.broken {
		return 0
	}
	return p.redirect.Upgrade()
}

// mayLoop reports whether p redirects to https with the request's own host and path, whatever the status and port.
func (p *placement) mayLoop() bool {
	r := p.rule.filters.Redirect
	if p.broken || r == nil {
		return false
	}
	return ptr.Deref(r.Scheme, "") == "https" && r.Path == nil && (r.Hostname == nil || string(*r.Hostname) == p.host)
}

func (p *placement) isHTTPRoute() bool { return p.route.owner.ID.Kind == object.HTTPRoute }

// toRoute returns the placement's route. The caller completes the match, which has the host, the path and the scheme.
// preflight is the method whose CORS preflight the route answers, if it is for nothing else.
func (p *placement) toRoute(profile kong.Profile, name, preflight string) (*model.Route, *model.RequestMatch) {
	match := &model.RequestMatch{Paths: []model.Path{p.match.path}}
	if p.host != "" {
		match.Hosts = []string{p.host}
	}
	spec := &model.RouteSpec{
		Name: name, Tags: p.rule.tags, Match: match, Handling: source.Handling(&p.route.plan.settings),
		Precedence: model.Precedence{Class: model.GatewayRule, Ordering: p.ordering(profile.Flavor), Rank: p.match.rank},
	}
	p.setSchemes(spec, match)
	switch {
	case p.backend != nil && p.backend.verifiedName != "":
		spec.Handling.PreserveHost = model.No
	case p.route.ID.Kind == object.GRPCRoute && profile.Flavor != kong.Expressions:
		// This is KIC's default there, and a swap must not change the authority that backends see.
		spec.Handling.PreserveHost = cmp.Or(spec.Handling.PreserveHost, model.No)
	}

	route := &model.Route{RouteSpec: spec, Owner: p.route.owner, Plugins: p.plugins, Closed: p.route.closed}
	if p.broken {
		route.Closed, route.ClosedStatus = true, p.route.failureStatus()
		route.Plugins = p.plugins[:len(p.route.plan.plugins)] // The filters' own plugins have had their finding.
		return route, match
	}
	set, final := p.rule.filters, p.finalPlugins(profile)
	route.Generated = slices.Concat(set.Plugins, p.match.plugins, set.CORS.Plugins(preflight), p.redirect.Plugins(), final)
	if p.backend != nil {
		route.Backend, route.Hosts = p.backend.Backend, p.route.hosts
		if host := cmp.Or(set.Host, p.backend.verifiedName); host != "" {
			route.Hosts, route.SetsHost = []string{host}, true
		}
	}
	return route, match
}

// ordering says by whose rules the placement's route wins or loses. The expressions router ignores the annotations.
func (p *placement) ordering(flavor kong.Flavor) model.Ordering {
	switch {
	case flavor == kong.Expressions:
		return model.BySpecification
	case p.copyOf != nil, p.schemeSNI != "", p.hasTwin, p.upgradeStatus() != 0, p.mayLoop() && !p.secure:
		return model.ByScheme
	default:
		return source.Ordering(&p.route.plan.settings)
	}
}

// The protocols of a route, for HTTP and for gRPC. All routes share the lists.
var (
	httpProtocols = []string{model.ProtocolHTTP, model.ProtocolHTTPS}
	grpcProtocols = []string{model.ProtocolGRPC, model.ProtocolGRPCS}
)

// setSchemes says which schemes the route takes, and what it does with a plain request.
func (p *placement) setSchemes(spec *model.RouteSpec, match *model.RequestMatch) {
	both := httpProtocols
	if p.route.ID.Kind == object.GRPCRoute {
		both = grpcProtocols
	}
	plain, secure := both[:1:1], both[1:]
	settings := &p.route.plan.settings
	secureByAnnotation := len(settings.Protocols) == 1 && model.UsesTLS(settings.Protocols[0])
	switch {
	case p.upgradeStatus() != 0:
		spec.Protocols, match.Scheme = secure, model.PlainToUpgrade
		spec.Handling.RedirectStatus = int32(p.upgradeStatus())
	case secureByAnnotation, !p.plain && settings.RedirectCode != 0: // Its author wants plain requests redirected.
		spec.Protocols = secure
	case !p.plain:
		spec.Protocols, match.Scheme = secure, model.SecureOnly
		spec.Handling.RedirectStatus = int32(p.inheritedUpgrade)
	case !p.secure:
		spec.Protocols, match.Scheme = plain, model.PlainOnly
	default:
		spec.Protocols = both
	}
}

// finalPlugins returns the plugins that follow those of the filters, and depend on where the request ends up.
func (p *placement) finalPlugins(profile kong.Profile) []model.GeneratedPlugin {
	switch {
	case p.backend != nil:
		return p.verifiedHost(profile)
	case p.rule.filters.Redirect == nil:
		answer := model.FixedAnswer(profile, p.route.failureStatus(), model.GRPCUnavailable, "This rule has no backend")
		answer[0].Yields = true
		if p.pluginMayAnswer { // That plugin goes first, and its answer must stay as it is.
			return answer[:1]
		}
		return answer
	case p.redirect.Upgrade() != 0 && profile.Flavor != kong.Expressions:
		// Only the HTTPS requests get this far, and no route for HTTPS wants them.
		notFound := model.Terminate(http.StatusNotFound, "no Route matched with those values")
		notFound.Yields = true
		return []model.GeneratedPlugin{notFound}
	default:
		return nil
	}
}

// verifiedHost returns the plugin that sends a BackendTLSPolicy's hostname as the Host. The upstream's
// host_header has that name too, so verification does not depend on this, but Kong adds the port to it.
func (p *placement) verifiedHost(profile kong.Profile) []model.GeneratedPlugin {
	if p.backend.verifiedName == "" || p.rule.filters.Host != "" || !profile.HasPlugin(model.RequestTransformer) {
		return nil
	}
	setHost := filters.SetHost(p.backend.verifiedName)
	setHost.Cosmetic = true
	return []model.GeneratedPlugin{setHost}
}
