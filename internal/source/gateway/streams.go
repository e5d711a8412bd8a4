package gateway

import (
	"fmt"
	"slices"

	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/source/backend"
)

// streamClaims returns the claims to ports and server names of a rule of a TLSRoute, TCPRoute or UDPRoute.
func (rr ruleReader) streamClaims(route *attachedRoute, rule *rulePlan, services []backend.Weighted) []model.StreamClaim {
	claims := joinedClaims(route.sites)
	for i := range claims {
		c := &claims[i]
		rr.adviseOfLeaks(route, c.ExceptSNIs, nil)
		c.Owner, c.Name, c.Tags = route.owner, fmt.Sprintf("%s.%d.%d", route.plan.prefix, rule.index, i), rule.tags
		c.Plugins = model.PluginRefs(route.owner, route.plan.plugins)
		if len(services) > 0 {
			c.Backend = rr.backends.get(route, rule, services, backendUse{stream: c.Protocols[0]}).Backend
		}
	}
	return claims
}

// joinedClaims first joins the ports of each name, then the names that have the same ports.
func joinedClaims(sites []gatewayapi.Site) []model.StreamClaim {
	byName := mergeClaims(claimsOf(sites), func(c model.StreamClaim) []string { return c.SNIs })
	return mergeClaims(byName, func(c model.StreamClaim) []int { return c.Ports })
}

func claimsOf(sites []gatewayapi.Site) []model.StreamClaim {
	claims := make([]model.StreamClaim, len(sites))
	for i, site := range sites {
		protocol := model.ProtocolPassthrough
		switch l := site.Listener.Spec; {
		case l.Protocol == gatewayv1.TCPProtocolType:
			protocol = model.ProtocolTCP
		case l.Protocol == gatewayv1.UDPProtocolType:
			protocol = model.ProtocolUDP
		case gatewayapi.Terminates(l):
			protocol = model.ProtocolTLS
		}
		claims[i] = model.StreamClaim{Protocols: []string{protocol}, Ports: slices.Clone(site.Listener.Ports), ExceptSNIs: site.Except}
		if site.Host != "" {
			claims[i].SNIs = []string{site.Host}
		}
	}
	return claims
}

// mergeClaims joins the claims that agree on one of their two lists: the names, or the ports.
func mergeClaims[T comparable](claims []model.StreamClaim, list func(model.StreamClaim) []T) (merged []model.StreamClaim) {
	for _, c := range claims {
		i := slices.IndexFunc(merged, func(other model.StreamClaim) bool {
			return slices.Equal(list(other), list(c)) && other.Protocols[0] == c.Protocols[0] &&
				(other.SNIs == nil) == (c.SNIs == nil) && slices.Equal(other.ExceptSNIs, c.ExceptSNIs)
		})
		if i < 0 {
			merged = append(merged, c)
		} else {
			merged[i].Ports, merged[i].SNIs = union(merged[i].Ports, c.Ports), union(merged[i].SNIs, c.SNIs)
		}
	}
	return merged
}
