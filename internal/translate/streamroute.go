package translate

import (
	"fmt"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
)

// addStreamRule claims the ports and server names for a rule of a TLSRoute, TCPRoute or UDPRoute.
func (t *translator) addStreamRule(r *gatewayRoute, rule *rulePlan, backends []weightedBackend) {
	// First the ports of each name, then the names that have the same ports.
	byName := mergeStreams(streamsOf(r.sites), func(s streamRoute) []string { return s.snis })
	for i, s := range mergeStreams(byName, func(s streamRoute) []int { return s.ports }) {
		t.adviseOfLeaks(r, s.except, nil)
		s.owner, s.name, s.tags, s.plugins = r.Object, fmt.Sprintf("%s.%d.%d", r.plan.prefix, rule.index, i), rule.tags, r.plan.plugins
		if len(backends) > 0 {
			s.service = t.ruleService(r, rule, backends, s.protocols[0]).service
		}
		t.claimStream(s)
	}
}

func streamsOf(sites []gatewayapi.Site) []streamRoute {
	streams := make([]streamRoute, len(sites))
	for i, site := range sites {
		protocol := protocolPassthrough
		switch l := site.Listener.Spec; {
		case l.Protocol == gatewayv1.TCPProtocolType:
			protocol = protocolTCP
		case l.Protocol == gatewayv1.UDPProtocolType:
			protocol = protocolUDP
		case gatewayapi.Terminates(l):
			protocol = protocolTLS
		}
		streams[i] = streamRoute{protocols: []string{protocol}, ports: slices.Clone(site.Listener.Ports), except: site.Except}
		if site.Host != "" {
			streams[i].snis = []string{site.Host}
		}
	}
	return streams
}

// mergeStreams joins the routes that agree on one of their two lists, the names or the ports.
func mergeStreams[T comparable](streams []streamRoute, list func(streamRoute) []T) (merged []streamRoute) {
	for _, s := range streams {
		i := slices.IndexFunc(merged, func(other streamRoute) bool {
			return slices.Equal(list(other), list(s)) && other.protocols[0] == s.protocols[0] &&
				(other.snis == nil) == (s.snis == nil) && slices.Equal(other.except, s.except)
		})
		if i < 0 {
			merged = append(merged, s)
		} else {
			merged[i].ports, merged[i].snis = union(merged[i].ports, s.ports), union(merged[i].snis, s.snis)
		}
	}
	return merged
}
