package gateway

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model/ownership"
	"github.com/refgate/refgate/internal/object"
)

// Claims returns the hosts that the fleet's listeners and routes ask for. It reads no Secret
// and does not ask which listeners are served, so that a broken certificate costs nobody a host.
func (s Source) Claims() (claims []ownership.Claim) {
	parents, sets := map[object.ID]*gatewayapi.Parent{}, listenerSetsByGateway(s.In.Graph)
	for _, obj := range s.servedGateways() {
		// Read hits the same panic, and gives the object the finding.
		_ = s.In.Report.Try(s.In.Owner(obj), func() {
			g := gatewayapi.NewGateway(obj, nil, gatewayapi.Ports{})
			parents[object.IDOf(obj)] = &g.Parent
			for _, set := range sets[object.IDOf(obj)] {
				namespace, _ := graph.Get[*corev1.Namespace](s.In.Graph, "", set.Namespace)
				parents[object.IDOf(set)] = &g.AddListenerSet(set, namespace).Parent
			}
			for _, l := range slices.DeleteFunc(slices.Clone(g.AllListeners), claimsNothing) {
				hold := ownership.NewHold(l.Parent.Object.GetNamespace(), ownership.Certificate, l.Host)
				claims = append(claims, ownership.Claim{Hold: hold, Owner: new(s.listenerOwner(l.Parent.Object, obj))})
			}
		})
	}
	for _, route := range slices.Concat(attachRoutes(s, parents)) {
		if route.lacksRoom {
			claims = append(claims, route.keepingClaims()...)
		} else {
			claims = append(claims, route.claims()...)
		}
	}
	return claims
}

// claimsNothing is false for a listener with a certificate. It is also false for any of a ListenerSet that has a
// hostname, since that takes the host's requests away from the wider listeners of a Gateway which others share.
func claimsNothing(l *gatewayapi.Listener) bool {
	return len(gatewayapi.Certificates(l.Spec)) == 0 && (l.Host == "" || l.Parent == &l.Gateway.Parent)
}

// refuseForeignListener keeps a ListenerSet off another namespace's host. A Gateway's own listener only loses its certificate.
func (s Source) refuseForeignListener(l *gatewayapi.Listener) *gatewayapi.Fault {
	if claimsNothing(l) {
		return nil
	}
	if err := s.In.Hosts.CheckCertificate(l.Parent.Object.GetNamespace(), l.Host); err != nil {
		return gatewayapi.Faultf(gatewayv1.ListenerReasonHostnameConflict, "%v", err)
	}
	return nil
}

func (r *attachedRoute) claims() (claims []ownership.Claim) {
	onlyChallenges := r.isForChallenges()
	for _, l := range r.Listeners() {
		namespace := l.Parent.Object.GetNamespace()
		for _, host := range r.HostsOn(l) {
			claim := ownership.Claim{
				Hold: ownership.RouteHold(r.ID.Namespace, host, onlyChallenges), Owner: &r.owner,
				Trusts: []string{namespace, l.Gateway.Object.Namespace},
			}
			if l.Host == claim.Host {
				claim.InvitedBy = []string{namespace}
			}
			claims = append(claims, claim)
		}
	}
	return claims
}

// keepingClaims has each host that a route without room might have, once. Another
// namespace can take a route's room, and must not get its hosts that way.
func (r *attachedRoute) keepingClaims() (claims []ownership.Claim) {
	hosts := slices.Concat(r.Hostnames, r.Aliases)
	for _, l := range r.Listeners() {
		hosts = append(hosts, l.Host)
	}
	onlyChallenges := r.isForChallenges()
	for _, host := range hosts {
		hold := ownership.RouteHold(r.ID.Namespace, host, onlyChallenges)
		claims = append(claims, ownership.Claim{Hold: hold, Owner: &r.owner, OnlyKeeps: true})
	}
	return claims
}

func (r *attachedRoute) isForChallenges() bool {
	return !r.IsStream() && !slices.ContainsFunc(r.plan.rules, func(rule rulePlan) bool {
		return slices.ContainsFunc(rule.matches, func(m matchPlan) bool { return !m.path.IsChallenge() })
	})
}

// keepOwnHosts takes the hosts that its namespace may not have off a route.
func (s Source) keepOwnHosts(r *attachedRoute) {
	if s.In.Hosts == nil {
		return
	}
	onlyChallenges := r.isForChallenges()
	partial := r.RefuseHosts(func(host string) error {
		if host == "" && r.IsStream() { // It is for a port.
			return nil
		}
		return s.In.Hosts.CheckRoute(r.ID.Namespace, host, onlyChallenges)
	})
	reportFaults(s.In.Report, r.owner, partial...)
}
