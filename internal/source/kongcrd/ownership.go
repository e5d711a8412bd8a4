package kongcrd

import (
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
	kongv1beta1 "github.com/refgate/refgate/pkg/apis/configuration/v1beta1"
)

// Claims returns the server names that TCPIngresses ask for. A rule without one is for a port, and claims no host.
func (s Streams) Claims() (claims []ownership.Claim) {
	for _, ing := range graph.All[*kongv1beta1.TCPIngress](s.In.Graph) {
		owner := new(s.In.Owner(ing))
		claim := func(use ownership.Use, hosts ...string) {
			for _, host := range hosts {
				claims = append(claims, ownership.Claim{Hold: ownership.NewHold(ing.Namespace, use, host), Owner: owner})
			}
		}
		settings, _ := annotations.ParseStream(ing.Annotations, []string{model.ProtocolTLS})
		claim(ownership.Routes, settings.SNIs...)
		for _, rule := range ing.Spec.Rules {
			if rule.Host != "" {
				claim(ownership.Routes, rule.Host)
			}
		}
		for _, tls := range ing.Spec.TLS {
			if tls.SecretName != "" {
				claim(ownership.Certificate, tls.Hosts...)
			}
		}
	}
	return claims
}

// keepOwnNames takes the server names that its namespace may not have off a claim. It
// reports whether the claim stands: with all of its names gone, it would be for the whole port.
func (s Streams) keepOwnNames(claim *model.StreamClaim) bool {
	if s.In.Hosts == nil || len(claim.SNIs) == 0 {
		return true
	}
	claim.SNIs = slices.DeleteFunc(slices.Clone(claim.SNIs), func(name string) bool {
		err := s.In.Hosts.CheckRoute(claim.Owner.ID.Namespace, name, false)
		if err != nil {
			s.In.Report.Brokenf(claim.Owner, "%w; its rules for that are left out", err)
		}
		return err != nil
	})
	return len(claim.SNIs) > 0
}
