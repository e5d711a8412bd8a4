package translate

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/filters"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// reach is the sites of a rule that one Kong route can serve: one hostname, on listeners that treat it alike.
type reach struct {
	host          string
	except        []string
	listeners     []*gatewayapi.Listener
	plain, secure bool
	redirect      filters.Answer
	// unsupported says why the rule cannot redirect here.
	unsupported error
}

func (t *translator) reaches(r *gatewayRoute, rule *rulePlan) (reaches []*reach) {
	for _, site := range r.sites {
		l := site.Listener
		origin := filters.Origin{Scheme: strings.ToLower(string(l.Spec.Protocol)), Host: site.Host, Port: l.Spec.Port}
		redirect, err := rule.filters.Redirect.Answer(origin, t.Kong.HasPlugin("redirect"))
		i := slices.IndexFunc(reaches, func(other *reach) bool {
			return other.host == site.Host && other.redirect == redirect && slices.Equal(other.except, site.Except)
		})
		if i < 0 {
			i, reaches = len(reaches), append(reaches, &reach{host: site.Host, except: site.Except, redirect: redirect, unsupported: err})
		}
		at := reaches[i]
		at.listeners = append(at.listeners, l)
		at.plain, at.secure = at.plain || origin.Scheme == "http", at.secure || origin.Scheme == "https"
	}
	return reaches
}

// otherPorts returns the ports of the listeners that differ from the reach's by nothing else.
// Kong takes the port from the Host header, which may be that of a NodePort or a load
// balancer, so a route names the ports that are not its own and accepts all the rest.
func (t *translator) otherPorts(listeners []*gatewayapi.Listener) (ports []int) {
	for _, l := range listeners {
		for _, other := range t.gateways.alike[listenerKey{l.Spec.Protocol, l.Host}] {
			for _, port := range other.Ports {
				if !slices.ContainsFunc(listeners, func(own *gatewayapi.Listener) bool { return slices.Contains(own.Ports, port) }) {
					ports = append(ports, port)
				}
			}
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}

// onHost tests a name against a hostname, less those within it that belong to others.
func (t *translator) onHost(name expression.Field, host string, except []string) []expression.Expr {
	test := func(host string) expression.Expr {
		if suffix, wild := strings.CutPrefix(host, "*"); wild {
			return name.HasSuffix(suffix)
		}
		return name.Equals(host)
	}
	var terms []expression.Expr
	if host != "" {
		terms = append(terms, test(host))
	}
	for _, other := range except {
		if other[0] != '*' {
			terms = append(terms, name.Differs(other))
		} else if t.Kong.CanNegate() {
			terms = append(terms, expression.Not(test(other)))
		}
	}
	return terms
}

// adviseOfLeaks tells a route when Kong cannot keep it off the listeners that it is not attached to.
func (t *translator) adviseOfLeaks(r *gatewayRoute, except []string, otherPorts []int) {
	switch flavor := t.Kong.Flavor; {
	case flavor != kongconfig.Expressions && len(except)+len(otherPorts) > 0:
		t.advise(r.Object, "the router flavor %s cannot keep it off listeners that have a narrower hostname or another port: that takes %s", flavor, kongconfig.Expressions)
	case !t.Kong.CanNegate() && slices.ContainsFunc(except, func(host string) bool { return host[0] == '*' }):
		t.advise(r.Object, "Kong before 3.6 cannot keep it off listeners that have a narrower wildcard hostname")
	case t.portless && len(otherPorts) > 0:
		t.advise(r.Object, "Kong before 3.6 cannot keep it off listeners that have another port")
	}
}

// refuseMisdirected answers 421 to a request whose Host belongs to another listener
// than its connection does. In a shared fleet that would hit other people's hosts.
func (t *translator) refuseMisdirected(g *gatewayapi.Gateway) {
	if !t.Options.Fleet.isDedicated() || t.Kong.Flavor != kongconfig.Expressions || !t.Kong.CanNegate() {
		return
	}
	secure := slices.DeleteFunc(slices.Clone(g.Listeners), func(l *gatewayapi.Listener) bool {
		return !l.IsAccepted() || l.Spec.Protocol != gatewayv1.HTTPSProtocolType
	})
	owns := func(l *gatewayapi.Listener, name expression.Field) expression.Expr {
		return expression.And(t.onHost(name, l.Host, l.Narrower())...)
	}
	tags, _ := tagsFor(object.IDOf(g.Object), g.Object.UID, nil)
	for _, l := range secure {
		var others, ports []expression.Expr
		for _, other := range secure {
			if other.Spec.Port != l.Spec.Port {
				ports = append(ports, expression.NotOnPorts(other.Ports))
			} else if other != l {
				others = append(others, owns(other, expression.Host))
			}
		}
		if len(others) == 0 {
			continue
		}
		slices.Sort(ports)
		entity := newHTTPRoute("gateway."+g.Object.Namespace+"."+g.Object.Name+"."+string(l.Spec.Name)+".misdirected", tags, &noSettings, t.Kong.Flavor)
		entity.Expression = new(string(expression.And(expression.Protocol.Equals("https"), expression.AnyPort,
			owns(l, expression.SNI), expression.Or(others...), expression.And(slices.Compact(ports)...))))
		entity.Priority = new(uint64(1<<46 - 1))
		t.addRoute(&route{owner: g.Object, entity: entity, generated: generated(filters.Terminate(http.StatusMisdirectedRequest, "Misdirected Request"))})
	}
}

// schemeOverlaps serves the traditional flavors, on which a route takes both schemes
// whatever its protocols are. A redirect to https would take the very requests that it
// has redirected, so where there are routes for https alone, it leaves the job to them.
type schemeOverlaps struct {
	secureOnly map[string]bool
	both       map[string]bool // The hostnames with a route for both schemes, which cannot do that job.
	upgrades   map[string]int  // The status of the redirect, by hostname.
}

func (t *translator) findSchemeOverlaps(routes []*gatewayRoute) {
	if t.Kong.Flavor == kongconfig.Expressions {
		return
	}
	o := schemeOverlaps{secureOnly: map[string]bool{}, both: map[string]bool{}, upgrades: map[string]int{}}
	for _, r := range routes {
		for i := 0; i < len(r.plan.rules) && r.ID.Kind == object.HTTPRoute; i++ {
			for _, at := range t.reaches(r, &r.plan.rules[i]) {
				if status := at.redirect.Upgrade(); status != 0 && o.upgrades[at.host] == 0 {
					o.upgrades[at.host] = status
				}
				o.secureOnly[at.host] = o.secureOnly[at.host] || !at.plain
				o.both[at.host] = o.both[at.host] || at.plain && at.secure
			}
		}
	}
	// A broader route takes on the status of a redirect that yields to it.
	for _, host := range slices.Sorted(maps.Keys(o.upgrades)) {
		for _, broader := range gatewayapi.Covering(host) {
			if o.secureOnly[broader] && o.upgrades[broader] == 0 {
				o.upgrades[broader] = o.upgrades[host]
			}
		}
	}
	t.gateways.schemes = o
}

func (o schemeOverlaps) yields(at *reach) bool {
	return at.redirect.Upgrade() != 0 && slices.ContainsFunc(gatewayapi.Covering(at.host), func(host string) bool { return o.secureOnly[host] })
}

// adviseOfMixedSchemes tells a redirect to https when it has to compete with a route for both schemes.
func (t *translator) adviseOfMixedSchemes(r *gatewayRoute, rule *rulePlan, at *reach) {
	if at.redirect.Upgrade() != 0 && slices.ContainsFunc(gatewayapi.Covering(at.host), func(host string) bool { return t.gateways.schemes.both[host] }) {
		t.advise(r.Object, "%s: the router flavor %s cannot choose by scheme between this redirect and a route that is on both an HTTP and an HTTPS listener, "+
			"so plain requests may go unredirected, or HTTPS ones get 503: attach that route to the HTTPS listener alone", rule, t.Kong.Flavor)
	}
}

// upgrade returns the status with which a route for https alone redirects a plain request, or 0.
func (o schemeOverlaps) upgrade(host string) int {
	if len(o.upgrades) == 0 {
		return 0
	}
	for _, broader := range gatewayapi.Covering(host) {
		if status := o.upgrades[broader]; status != 0 {
			return status
		}
	}
	return 0
}
