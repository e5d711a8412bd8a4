package translate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/expression"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
)

// The protocols of Kong's stream routes and services.
const (
	protocolTCP         = "tcp"
	protocolTLS         = "tls"
	protocolPassthrough = "tls_passthrough"
	protocolUDP         = "udp"
)

func isStreamProtocol(protocol string) bool {
	return protocol == protocolTCP || protocol == protocolTLS || protocol == protocolPassthrough || protocol == protocolUDP
}

func (r *route) isStream() bool {
	return len(r.entity.Protocols) > 0 && isStreamProtocol(*r.entity.Protocols[0])
}

// streamRoute asks for the connections or datagrams on some of Kong's stream ports.
type streamRoute struct {
	owner     object.Object
	name      string
	tags      []*string
	protocols []string
	// ports are Kong's own, not those of a Service in front of it.
	ports []int
	// snis may start with "*.". With none, the route takes what no name on its ports does.
	snis []string
	// except are names among those that it must leave alone.
	except       []string
	preserveHost *bool
	plugins      []annotations.PluginName
	// A route that is closed, or has no service, keeps its claim and refuses connections.
	service *service
	closed  bool
}

// portClaim is what only one stream route can have.
type portClaim struct {
	udp  bool
	port int
	sni  string
}

func (c portClaim) String() string {
	switch {
	case c.udp:
		return "UDP port " + strconv.Itoa(c.port)
	case c.sni != "":
		return c.sni + " on port " + strconv.Itoa(c.port)
	default:
		return "TCP port " + strconv.Itoa(c.port)
	}
}

// claimStream enters a route of any kind into the contest that addStreamRoutes settles.
func (t *translator) claimStream(r streamRoute) { t.streams = append(t.streams, r) }

// addStreamRoutes gives each port, and each server name on it, to the oldest claim.
func (t *translator) addStreamRoutes() {
	slices.SortStableFunc(t.streams, func(a, b streamRoute) int { return object.OldestFirst(a.owner, b.owner) })
	holders := map[portClaim]*streamRoute{}
	for i := range t.streams {
		s := &t.streams[i]
		var matches []streamMatch
		for _, sni := range t.servableNames(s) {
			var won []int
			for _, port := range s.ports {
				claim := portClaim{udp: slices.Contains(s.protocols, protocolUDP), port: port, sni: sni}
				switch holder := holders[claim]; {
				case holder == nil:
					holders[claim], won = s, append(won, port)
				case holder == s:
				case holder.owner == s.owner:
					t.report(s.owner, "%s is claimed twice, and goes to the first rule", claim)
				default:
					t.report(s.owner, "%s is not served for it: %s has that", claim, rival(holder.owner, s.owner))
				}
			}
			matches = addStreamMatch(matches, sni, won)
		}
		for _, m := range matches {
			r := &route{owner: s.owner, service: s.service, entity: &kong.Route{
				ID: kongconfig.RouteIDs.For(s.name), Name: &s.name, Tags: s.tags, Protocols: pointers(s.protocols), PreserveHost: s.preserveHost,
			}}
			m.applyTo(r.entity, t.Kong.Flavor)
			if t.Kong.Flavor == kongconfig.Expressions && len(s.except) > 0 {
				r.entity.Expression = new(string(expression.And(append(t.onHost(expression.SNI, "", s.except), expression.Expr(*r.entity.Expression))...)))
			}
			r.closed = s.closed || s.service == nil
			r.name(s.owner, s.plugins)
			t.addRoute(r)
		}
	}
}

// servableNames returns the server names of a route that this Kong can match. The empty name is any.
func (t *translator) servableNames(s *streamRoute) (names []string) {
	if len(s.snis) == 0 {
		if slices.Contains(s.protocols, protocolPassthrough) && t.Kong.Flavor != kongconfig.Expressions {
			t.report(s.owner, "route %s is left out: TLS passthrough needs a host name, or Kong's expressions router", s.name)
			return nil
		}
		return []string{""}
	}
	for _, sni := range s.snis {
		rest, wildcard := strings.CutPrefix(sni, "*.")
		switch {
		case !annotations.IsServerName(rest):
			t.report(s.owner, "host %.64q is left out: a TLS connection can be matched by DNS name only", sni)
		case wildcard && t.Kong.Flavor == kongconfig.Traditional:
			t.report(s.owner, "host %s is left out: Kong's traditional router takes no wildcard in a server name", sni)
		default:
			names = append(names, sni)
		}
	}
	return names
}

// streamMatch is the match of one Kong route: any of the names on any of the ports.
// It always has ports, since Kong ignores snis for a connection that has no server name.
type streamMatch struct {
	ports    []int
	snis     []string
	priority uint64
}

// addStreamMatch puts a name with others that have the same ports and priority.
func addStreamMatch(matches []streamMatch, sni string, ports []int) []streamMatch {
	if len(ports) == 0 {
		return matches
	}
	if sni == "" {
		return append(matches, streamMatch{ports: ports, priority: 1})
	}
	priority := uint64(1000) // A whole name goes before every wildcard, and a longer wildcard before a shorter.
	if strings.HasPrefix(sni, "*") {
		priority = uint64(len(sni))
	}
	for i, m := range matches {
		if m.priority == priority && slices.Equal(m.ports, ports) {
			matches[i].snis = append(matches[i].snis, sni)
			return matches
		}
	}
	return append(matches, streamMatch{ports: ports, snis: []string{sni}, priority: priority})
}

func (m streamMatch) applyTo(r *kong.Route, flavor kongconfig.Flavor) {
	if flavor != kongconfig.Expressions {
		r.SNIs = pointers(m.snis)
		for _, port := range m.ports {
			r.Destinations = append(r.Destinations, &kong.CIDRPort{Port: &port})
		}
		return
	}
	names := expression.AnyOf(m.snis, func(sni string) expression.Expr {
		if suffix, ok := strings.CutPrefix(sni, "*"); ok {
			return expression.SNI.HasSuffix(suffix)
		}
		return expression.SNI.Equals(sni)
	})
	ports := expression.AnyOf(m.ports, func(port int) expression.Expr { return expression.Expr("net.dst.port == " + strconv.Itoa(port)) })
	r.Expression, r.Priority = new(string(expression.And(names, ports))), &m.priority
}

// serviceProtocol returns the protocol of a service that carries one kind of traffic, when its
// Service asks for another or for none. The annotation is shared with the Service's HTTP
// routes, and Kong would serve nothing from a stream route to an HTTP service.
func serviceProtocol(carried, asked string) (string, error) {
	wantsTLS := asked == protocolTLS || asked == "https" || asked == "grpcs"
	switch {
	case asked != "" && !isStreamProtocol(carried):
		return asked, nil
	case !wantsTLS:
		return carried, nil
	case carried == protocolUDP:
		return carried, fmt.Errorf("annotation %s asks for TLS, which Kong cannot add to UDP", annotations.Protocol)
	default:
		return protocolTLS, nil
	}
}

// runsOnStreams reports whether Kong calls the plugin for stream routes. Of the
// bundled plugins, only ip-restriction does so unless its protocols say it.
func (p *plugin) runsOnStreams() bool {
	return slices.ContainsFunc(p.protocols, isStreamProtocol) || len(p.protocols) == 0 && p.name == "ip-restriction"
}

// checkStreamPlugins treats a plugin that a stream route names, and that Kong would pass over, as lost.
func (t *translator) checkStreamPlugins(r *route) {
	for _, g := range r.groups {
		if !g.disabled && !g.runsOnStreams() {
			t.lose(&r.fault, g.plugin)
			t.report(r.owner, "%s runs on HTTP only, unless its protocols include tcp, tls or udp; %s", g.plugin, t.effectOfLosing(g.plugin, "its routes are"))
		}
	}
}
