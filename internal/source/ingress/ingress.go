// Package ingress is the source for Ingresses and their class.
package ingress

import (
	"slices"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/backend"
)

// Options are the operator's choices for Ingresses.
type Options struct {
	// RewriteURIs enables the rewrite annotation.
	RewriteURIs bool
	// LegacyRegex takes a path for a regex if it looks like one, as Kong 2 did.
	LegacyRegex bool
	// Withhold means that a TLS host without a certificate has its routes closed.
	Withhold bool
}

// Memo keeps the plan of each version of an Ingress. It is for one router flavor.
type Memo = memo.Table[planKey, version]

// version is what is known of one version of an Ingress. Its plan and its outline are made only if they are needed.
type version struct {
	memory  model.Size
	plan    *plan
	outline []plannedRoute
}

type planKey struct {
	ingress *netv1.Ingress
	opts    Options
}

// Source reads the Ingresses of a graph.
type Source struct {
	In           *source.Reader
	Certificates *source.Certificates
	Backends     *backend.Builder
	Options      Options
	Memo         *Memo
}

// Read returns what all Ingresses ask for.
func (s Source) Read() model.Traffic {
	all := graph.All[*netv1.Ingress](s.In.Graph)
	c := collector{Source: s, byRef: map[backend.Ref]*model.Backend{}, refusals: map[refusal]bool{}}
	c.traffic.Routes = make([]*model.Route, 0, len(all))
	c.traffic.Hosts = make([]model.HostClaim, 0, countTLSHosts(all))
	for _, ing := range all {
		owner, before := s.In.Owner(ing), len(c.traffic.Routes)
		if err := s.In.Report.Try(owner, func() { c.addIngress(ing, owner) }); err != nil {
			source.CloseAfterPanic(s.In.Report, owner, model.Traffic{Routes: c.traffic.Routes[before:]}, err)
		}
	}
	// The default backend comes last, so that its backend is without a path only if no rule shares it.
	if c.fallback != nil && c.fallback.plan != nil {
		c.addRoute(c.fallback.owner, c.fallback.plan, c.fallback.route)
	}
	return c.traffic
}

func countTLSHosts(all []*netv1.Ingress) (n int) {
	for _, ing := range all {
		for _, tls := range ing.Spec.TLS {
			n += len(tls.Hosts)
		}
	}
	return n
}

// collector gathers the traffic of one Ingress after another.
type collector struct {
	Source
	traffic model.Traffic
	// byRef has the backends, which Ingresses share.
	byRef map[backend.Ref]*model.Backend
	// fallback is the oldest Ingress that has a default backend.
	fallback *defaultBackend
	// refusals are the hosts that an Ingress has been told it may not have.
	refusals map[refusal]bool
}

type defaultBackend struct {
	owner model.Owner
	// plan and route are nil if the Ingress is oversized.
	plan  *plan
	route *plannedRoute
}

func (s Source) version(ing *netv1.Ingress) *version {
	return s.Memo.Get(planKey{ing, s.Options}, func() version { return version{memory: memoryOf(ing)} })
}

func (s Source) planOf(ing *netv1.Ingress) *plan {
	v := s.version(ing)
	if v.plan == nil {
		v.plan = new(newPlan(ing, s.In.Kong.Flavor, s.Options))
	}
	return v.plan
}

func (c *collector) addIngress(ing *netv1.Ingress, owner model.Owner) {
	over := c.In.Oversized[owner.ID]
	if over != nil {
		c.addOutline(over, owner)
	}
	if over.IsClosed() || !c.In.Meter.Charge(owner, c.version(ing).memory) {
		return
	}
	p := c.planOf(ing)
	p.notes.ReportTo(c.In.Report, owner)
	c.noteUnenforcedAccess(owner, p)

	var withheld, secured []string
	for _, tls := range ing.Spec.TLS {
		claims, withhold := c.Certificates.ClaimHosts(owner, tls.SecretName, tls.Hosts)
		c.traffic.Hosts = append(c.traffic.Hosts, claims...)
		if withhold {
			withheld = append(withheld, tls.Hosts...)
		} else if len(claims) > 0 {
			secured = append(secured, tls.Hosts...)
		}
	}
	for i := range p.routes {
		planned := c.onOwnHosts(owner, &p.routes[i])
		if planned == nil {
			continue
		}
		route, host := c.addRoute(owner, p, planned), planned.host()
		covers := func(name string) bool { return model.CertificateCovers(name, host) }
		if slices.ContainsFunc(withheld, covers) && !slices.Contains(secured, host) && !planned.isFreed {
			route.Closed = true
		}
	}

	if p.fallback == nil {
		return
	}
	switch route := c.onOwnHosts(owner, p.fallback); {
	case route == nil:
	case c.fallback == nil:
		c.fallback = &defaultBackend{owner, p, route}
	default:
		c.In.Report.Advisef(owner, "spec.defaultBackend is not used: there is one for all namespaces, and %s has it",
			model.Rival(c.fallback.owner, owner))
	}
}

func (c *collector) addRoute(owner model.Owner, p *plan, planned *plannedRoute) *model.Route {
	route := &model.Route{
		RouteSpec: &planned.spec, Stable: !planned.isNarrowed, Owner: owner, Closed: p.closed,
		Plugins: model.PluginRefs(owner, p.plugins), Generated: p.generated, Hosts: planned.hosts(),
		Backend: c.backend(refOf(owner.ID.Namespace, planned.service), planned.spec.Precedence.Class == model.LastResort),
	}
	if planned.isFreed {
		route.Generated = nil
	}
	if missing := route.Backend.Missing; missing != nil {
		c.In.Report.Brokenf(owner, "%w; its paths answer 503", missing)
	}
	c.Backends.Advise(owner, p.plugins, route.Backend)
	c.traffic.Routes = append(c.traffic.Routes, route)
	return route
}

func (c *collector) backend(ref backend.Ref, forFallback bool) *model.Backend {
	if b, ok := c.byRef[ref]; ok {
		return b
	}
	b := &model.Backend{Name: ref.BackendName(), UpstreamName: ref.UpstreamName(""), Protocol: model.ProtocolHTTP, Port: 80}
	if !forFallback {
		b.Path = "/"
	}
	c.Backends.Connect(b, ref)
	c.byRef[ref] = b
	c.traffic.Backends = append(c.traffic.Backends, b)
	return b
}

// Check reports what is wrong with one Ingress by itself, and returns its routes, bound to nothing.
func Check(in *source.Reader, ing *netv1.Ingress, opts Options) (routes []*model.Route) {
	owner, p := in.Owner(ing), newPlan(ing, in.Kong.Flavor, opts)
	p.notes.ReportTo(in.Report, owner)
	for i := range p.routes {
		routes = append(routes, &model.Route{RouteSpec: &p.routes[i].spec, Owner: owner})
	}
	if p.fallback != nil {
		routes = append(routes, &model.Route{RouteSpec: &p.fallback.spec, Owner: owner})
	}
	return routes
}
