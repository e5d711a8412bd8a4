package model

import (
	"cmp"
	"slices"
	"strings"
)

// Precedence is what decides between routes that match the same request, besides the matches themselves.
type Precedence struct {
	Class Class
	// Ordering says who orders the route among those that overlap with it.
	Ordering Ordering
	// Rank is set for the class GatewayRule.
	Rank Rank
}

// Ordering says by whose rules a route wins or loses a request.
type Ordering uint8

const (
	// BySpecification is the one order that holds under every router.
	BySpecification Ordering = iota
	// ByKong is for a route whose annotations are meant to act on Kong's own order.
	ByKong
	// ByScheme is for a route that keeps plain and TLS requests apart under a traditional router.
	// That works only at the rank which Kong gives it.
	ByScheme
)

// Class is a set of routes that get their priorities by the same rules.
// Of two classes of routes for requests, KIC puts the later one first.
type Class uint8

const (
	// LastResort is for an Ingress's default backend, and for the answer to gRPC calls that no route takes.
	LastResort Class = iota
	// GatewayRule is for HTTPRoutes and GRPCRoutes.
	GatewayRule
	// IngressRule is for the rules of an Ingress.
	IngressRule
	// Interception is for requests that must reach no route.
	Interception
	// Stream is for TCP, TLS and UDP.
	Stream
)

// Rank is the Gateway API's order among the matches on one hostname. The greater goes first.
type Rank uint64

// HTTPRank returns the rank of an HTTPRoute's match.
func HTTPRank(path Path, hasMethod bool, headers, queryParameters int) Rank {
	return Rank(flag(path.Kind == ExactPath, 34) | flag(path.Kind == RegexPath, 33) | field(max(len(path.Value)-1, 0), 10, 23) |
		flag(hasMethod, 22) | field(headers, 5, 17) | field(queryParameters, 5, 12))
}

// GRPCRank returns the rank of a GRPCRoute's match.
func GRPCRank(service, method string, headers int) Rank {
	return Rank(field(len(service), 9, 26) | field(len(method), 9, 17) | field(headers, 5, 12))
}

// CompareHosts orders hostnames as the Gateway API does. The greater goes first:
// an exact name before every wildcard, a longer one before a shorter, and no hostname last.
func CompareHosts(a, b string) int {
	return cmp.Or(cmp.Compare(flag(isExactHost(a), 0), flag(isExactHost(b), 0)), cmp.Compare(len(a), len(b)))
}

func isExactHost(host string) bool { return host != "" && host[0] != '*' }

// Priorities have the layout that KIC gives them, so that overlapping routes keep their order after a swap.
const (
	gatewayBand = 2 << 44
	ingressBand = 3 << 44
	// MaxPriority is the highest that Kong accepts.
	MaxPriority = 1<<46 - 1
)

// Prioritize gives each route the priority that KIC would. The routes must be oldest first, which is how ties are broken.
func Prioritize(routes []*Route) {
	type tie struct {
		host string
		rank Rank
	}
	earlier := map[tie]uint64{}
	for _, route := range routes {
		switch route.Precedence.Class {
		case LastResort:
			route.Priority = 0
		case GatewayRule:
			key := tie{rank: route.Precedence.Rank}
			if hosts := route.Match.(*RequestMatch).Hosts; len(hosts) > 0 {
				key.host = hosts[0]
			}
			route.Priority = gatewayPriority(key.host, key.rank, earlier[key])
			earlier[key]++
		case IngressRule:
			route.Priority = ingressPriority(route.Match.(*RequestMatch))
		case Interception:
			route.Priority = MaxPriority
		case Stream:
			route.Priority = streamPriority(route.Match.(*StreamMatch).SNIs...)
		}
	}
}

// gatewayPriority has, from the highest bits down: the band, having an exact hostname, the
// hostname's length, the rank, and 12 bits that put a route after the earlier ones that it ties with.
func gatewayPriority(host string, rank Rank, earlierTies uint64) uint64 {
	const lastTie = 1<<12 - 1
	return gatewayBand | flag(isExactHost(host), 43) | field(len(host), 8, 35) | uint64(rank) | (lastTie - min(earlierTies, lastTie))
}

// ingressPriority has, from the highest bits down: the band, the number of kinds of condition, the number
// of headers, having exact hosts only, having a path that is not a BytePath, and the longest path's length.
func ingressPriority(m *RequestMatch) uint64 {
	c := m.Conditions()
	kinds := 0
	for _, count := range [...]int{len(m.Paths), len(m.Hosts), len(c.Headers), len(c.Methods), len(c.SNIs)} {
		kinds += min(count, 1)
	}
	exactHosts := len(m.Hosts) > 0 && !slices.ContainsFunc(m.Hosts, func(host string) bool { return strings.Contains(host, "*") })
	typedPath, longest := false, 0
	for _, path := range m.Paths {
		length := len(path.Value)
		if path.Kind == SegmentPath && path.Value != "/" {
			length++
		}
		longest = max(longest, length)
		typedPath = typedPath || path.Kind != BytePath
	}
	return ingressBand | field(kinds, 3, 41) | field(len(c.Headers), 8, 33) |
		flag(exactHosts, 32) | flag(typedPath, 16) | field(longest, 16, 0)
}

// streamPriority puts a whole name before every wildcard, a longer wildcard before a shorter, and no name last.
// The names of one route all have the same priority.
func streamPriority(snis ...string) uint64 {
	switch {
	case len(snis) == 0:
		return 1
	case isExactHost(snis[0]):
		return 1000
	default:
		return uint64(len(snis[0]))
	}
}

// field returns a count as that many bits at a position. One that does not fit becomes the largest that does.
func field(count, bits, position int) uint64 { return uint64(min(count, 1<<bits-1)) << position }

func flag(set bool, position int) uint64 {
	if set {
		return 1 << position
	}
	return 0
}
