package ingress

import (
	"slices"

	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
	"github.com/refgate/refgate/internal/object"
)

// Claims returns the hosts that Ingresses ask for. A TLS entry counts before its Secret exists.
func (s Source) Claims() (claims []ownership.Claim) {
	for _, ing := range graph.All[*netv1.Ingress](s.In.Graph) {
		owner, seen := new(s.In.Owner(ing)), map[ownership.Hold]bool{}
		claim := func(hold ownership.Hold) {
			if !seen[hold] {
				seen[hold] = true
				claims = append(claims, ownership.Claim{Hold: hold, Owner: owner})
			}
		}
		// Read hits the same panic, and gives the Ingress the finding.
		_ = s.In.Report.Try(*owner, func() {
			for _, planned := range s.claimingRoutes(ing) {
				onlyChallenges := planned.isForChallenges()
				for _, host := range planned.hosts() {
					claim(ownership.RouteHold(ing.Namespace, host, onlyChallenges))
				}
			}
			for _, host := range namedHosts(ing) {
				hold := ownership.NewHold(ing.Namespace, ownership.Routes, host)
				if !seen[hold] && !seen[ownership.RouteHold(ing.Namespace, host, true)] {
					claims = append(claims, ownership.Claim{Hold: hold, Owner: owner, OnlyKeeps: true})
				}
			}
		})
		for _, tls := range ing.Spec.TLS {
			for _, host := range tls.Hosts {
				if tls.SecretName != "" {
					claim(ownership.NewHold(ing.Namespace, ownership.Certificate, host))
				}
			}
		}
	}
	return claims
}

// namedHosts returns the hosts of the rules and the aliases, whether or not they have a valid path.
func namedHosts(ing *netv1.Ingress) (hosts []string) {
	if ing.Annotations[annotations.HostAliases] != "" {
		settings, _ := annotations.ParseRoute(ing.Annotations)
		hosts = settings.HostAliases
	}
	for _, rule := range ing.Spec.Rules {
		if rule.Host != "" {
			hosts = append(hosts, rule.Host)
		}
	}
	return hosts
}

// claimingRoutes has each host of an Ingress. Its plan would have each alias in each route, before any budget has counted those.
func (s Source) claimingRoutes(ing *netv1.Ingress) []plannedRoute {
	if ing.Annotations[annotations.HostAliases] != "" {
		return s.outlineOf(ing)
	}
	return s.planOf(ing).allRoutes()
}

func (p *plan) allRoutes() []plannedRoute {
	if p.fallback == nil {
		return p.routes
	}
	return append(slices.Clip(p.routes), *p.fallback)
}

func (r *plannedRoute) isForChallenges() bool {
	return !slices.ContainsFunc(r.spec.Match.(*model.RequestMatch).Paths, func(path model.Path) bool { return !path.IsChallenge() })
}

type refusal struct {
	ingress object.ID
	host    string
}

// onOwnHosts returns a route without the hosts that its namespace may not have, or nil if that leaves none.
func (c *collector) onOwnHosts(owner model.Owner, planned *plannedRoute) *plannedRoute {
	if c.In.Hosts == nil {
		return planned
	}
	onlyChallenges := planned.isForChallenges()
	isRefused := func(host string) bool {
		err := c.In.Hosts.CheckRoute(owner.ID.Namespace, host, onlyChallenges)
		if err != nil && !c.refusals[refusal{owner.ID, host}] { // Each alias is in each route.
			c.refusals[refusal{owner.ID, host}] = true
			c.In.Report.Brokenf(owner, "%w; its rules for that are left out", err)
		}
		return err != nil
	}
	all := planned.hosts()
	own := slices.DeleteFunc(slices.Clone(all), isRefused)
	switch {
	case len(all) == 0 && isRefused(""), len(all) > 0 && len(own) == 0:
		return nil
	case len(own) == len(all):
		return planned
	}
	narrowed, match := *planned, *planned.spec.Match.(*model.RequestMatch)
	match.Hosts = own
	narrowed.spec.Match, narrowed.isNarrowed = &match, true
	narrowed.hasHost = planned.hasHost && own[0] == all[0]
	return &narrowed
}
