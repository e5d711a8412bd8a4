package model

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kong"
)

// StreamClaim asks for the connections or datagrams on some of Kong's stream ports.
type StreamClaim struct {
	Owner     Owner
	Name      string
	Tags      Tags
	Protocols []string
	// Ports are Kong's own, not those of a Service in front of it.
	Ports []int
	// SNIs may start with "*.". With none, the claim is for what no name on its ports takes.
	SNIs []string
	// ExceptSNIs are names among those that it must leave alone.
	ExceptSNIs   []string
	PreserveHost Choice
	Plugins      []PluginRef
	// A claim that is closed, or has no backend, keeps its ports and refuses connections.
	Backend *Backend
	Closed  bool
	Outline Outline
}

func (c *StreamClaim) isUDP() bool { return slices.Contains(c.Protocols, ProtocolUDP) }

// isToldFromUDP reports whether the router keeps datagrams off the claim by itself. The traditional one does, by the server names.
func (c *StreamClaim) isToldFromUDP(flavor kong.Flavor) bool {
	return flavor == kong.Traditional && len(c.SNIs) > 0
}

// streamAddress is what only one claim can have.
type streamAddress struct {
	udp  bool
	port int
	sni  string
}

func (a streamAddress) String() string {
	switch {
	case a.udp:
		return "UDP port " + strconv.Itoa(a.port)
	case a.sni != "":
		return a.sni + " on port " + strconv.Itoa(a.port)
	default:
		return "TCP port " + strconv.Itoa(a.port)
	}
}

// portContest is the settling of the stream claims of all kinds.
type portContest struct {
	kong    kong.Profile
	report  *Report
	holders map[streamAddress]*StreamClaim
	// shared has the ports that are claimed for both TCP and UDP, each with its first claim.
	shared map[int]*StreamClaim
}

// settleStreams gives each port, and each server name on it, to the oldest claim. It returns the routes for what each claim has won.
func (r *Rules) settleStreams(claims []StreamClaim) (routes []*Route) {
	oldestFirst := make([]*StreamClaim, len(claims))
	for i := range claims {
		oldestFirst[i] = &claims[i]
	}
	slices.SortStableFunc(oldestFirst, func(a, b *StreamClaim) int { return OldestFirst(a.Owner, b.Owner) })
	contest := portContest{
		kong: r.Kong, report: r.Report, holders: map[streamAddress]*StreamClaim{}, shared: sharedPorts(oldestFirst, r.Kong.Flavor),
	}
	for _, c := range oldestFirst {
		for _, match := range contest.enter(c) {
			spec := &RouteSpec{
				Name: c.Name, Tags: c.Tags, Match: match, Precedence: Precedence{Class: Stream},
				Protocols: c.Protocols, Handling: Handling{PreserveHost: c.PreserveHost},
			}
			closed := c.Closed || c.Backend == nil
			routes = append(routes, &Route{
				RouteSpec: spec, Owner: c.Owner, Backend: c.Backend, Plugins: c.Plugins, Closed: closed, Outline: c.Outline,
			})
		}
	}
	if r.Kong.Flavor == kong.TraditionalCompatible {
		contest.adviseOfOverlappingNames()
	}
	contest.adviseOfNamesBesideUDP()
	return routes
}

func sharedPorts(claims []*StreamClaim, flavor kong.Flavor) map[int]*StreamClaim {
	first, shared := map[int]*StreamClaim{}, map[int]*StreamClaim{}
	for _, c := range claims {
		if c.isToldFromUDP(flavor) {
			continue
		}
		for _, port := range c.Ports {
			if first[port] == nil {
				first[port] = c
			} else if first[port].isUDP() != c.isUDP() {
				shared[port] = first[port]
			}
		}
	}
	return shared
}

// enter gives a claim the addresses that are still free, and returns the matches for them.
func (p *portContest) enter(c *StreamClaim) (matches []*StreamMatch) {
	ports := p.servablePorts(c)
	for _, sni := range p.servableNames(c) {
		var won []int
		for _, port := range ports {
			address := streamAddress{udp: c.isUDP(), port: port, sni: sni}
			switch holder := p.holders[address]; {
			case holder == nil:
				p.holders[address] = c
				won = append(won, port)
			case holder == c:
			case holder.Owner.ID == c.Owner.ID:
				p.report.Brokenf(c.Owner, "%s is claimed twice, and goes to the first rule", address)
			default:
				p.report.Brokenf(c.Owner, "%s is not served for it: %s has that", address, Rival(holder.Owner, c.Owner))
			}
		}
		matches = addStreamMatch(matches, sni, won)
	}
	for _, m := range matches {
		m.ExceptSNIs = c.ExceptSNIs
		m.SharesPort = slices.ContainsFunc(m.Ports, func(port int) bool { return p.shared[port] != nil })
	}
	return matches
}

// addStreamMatch puts a name with the others that have the same ports and priority.
func addStreamMatch(matches []*StreamMatch, sni string, ports []int) []*StreamMatch {
	if len(ports) == 0 {
		return matches
	}
	if sni == "" {
		return append(matches, &StreamMatch{Ports: ports})
	}
	for _, m := range matches {
		if streamPriority(m.SNIs...) == streamPriority(sni) && slices.Equal(m.Ports, ports) {
			m.SNIs = append(m.SNIs, sni)
			return matches
		}
	}
	return append(matches, &StreamMatch{Ports: ports, SNIs: []string{sni}})
}

// servablePorts returns the ports of a claim that this Kong can match. A traditional router goes by the number
// alone, and would send TCP to a UDP backend or the reverse. So there a port is left to the protocol that claimed it first.
func (p *portContest) servablePorts(c *StreamClaim) (ports []int) {
	if p.kong.Flavor == kong.Expressions || c.isToldFromUDP(p.kong.Flavor) {
		return c.Ports
	}
	for _, port := range c.Ports {
		first := p.shared[port]
		if first == nil || first.isUDP() == c.isUDP() {
			ports = append(ports, port)
			continue
		}
		p.report.Brokenf(c.Owner, "%s is not served for it: the router flavor %s cannot tell TCP from UDP on one port, "+
			"and %s has the other", streamAddress{udp: c.isUDP(), port: port}, p.kong.Flavor, Rival(first.Owner, c.Owner))
	}
	return ports
}

// servableNames returns the server names of a claim that this Kong can match. The empty name is any.
func (p *portContest) servableNames(c *StreamClaim) (names []string) {
	if len(c.SNIs) == 0 {
		if slices.Contains(c.Protocols, ProtocolPassthrough) && p.kong.Flavor != kong.Expressions {
			p.report.Brokenf(c.Owner, "route %s is left out: TLS passthrough needs a host name, or Kong's expressions router", c.Name)
			return nil
		}
		return []string{""}
	}
	for _, sni := range c.SNIs {
		rest, wildcard := strings.CutPrefix(sni, "*.")
		switch {
		case !annotations.IsServerName(rest):
			p.report.Brokenf(c.Owner, "host %.64q is left out: a TLS connection can be matched by DNS name only", sni)
		case wildcard && p.kong.Flavor == kong.Traditional:
			p.report.Brokenf(c.Owner, "host %s is left out: Kong's traditional router takes no wildcard in a server name", sni)
		case wildcard && !p.kong.MatchesWildcardSNIs():
			p.report.Brokenf(c.Owner, "host %s is left out: before Kong 3.7, "+
				"only the expressions router takes a wildcard in a server name", sni)
		default:
			names = append(names, sni)
		}
	}
	return names
}

// adviseOfOverlappingNames tells the owners whose server names overlap on one port. The
// traditional_compatible router gives a wildcard the same priority as a name within it.
func (p *portContest) adviseOfOverlappingNames() {
	const message = "%s overlaps with another route's server name, and the router flavor %s may choose either: that takes %s"
	for address, holder := range p.holders {
		for _, name := range Covering(address.sni)[1:] {
			wider := streamAddress{port: address.port, sni: name}
			if other := p.holders[wider]; name != "" && other != nil && other != holder {
				p.report.Advisef(holder.Owner, message, address, p.kong.Flavor, kong.Expressions)
				p.report.Advisef(other.Owner, message, wider, p.kong.Flavor, kong.Expressions)
			}
		}
	}
}

// adviseOfNamesBesideUDP tells both owners when only its server names keep a TLS route apart from a UDP route on its port.
func (p *portContest) adviseOfNamesBesideUDP() {
	const message = "port %d has routes for both TLS and UDP, and under the router flavor %s a connection with none of the " +
		"server names goes to the address of the UDP backend, over TCP"
	for address, holder := range p.holders {
		udp := p.holders[streamAddress{udp: true, port: address.port}]
		if udp != nil && holder.isToldFromUDP(p.kong.Flavor) {
			p.report.Advisef(holder.Owner, message, address.port, p.kong.Flavor)
			p.report.Advisef(udp.Owner, message, address.port, p.kong.Flavor)
		}
	}
}
