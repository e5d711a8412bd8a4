package gateway

import (
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
)

// adviseOfCoverage tells a listener's owner if its certificates are for other hosts. One that could not be read is nil.
// The names in a certificate come from a Secret, so the finding does not have them.
func adviseOfCoverage(report *model.Report, owner model.Owner, l *gatewayapi.Listener, certs []*model.Certificate) {
	if l.Host == "" || len(certs) == 0 || slices.Contains(certs, nil) {
		return
	}
	// A wildcard listener may well have a certificate for each of its hosts. Any other serves only its first.
	covered := certs[0].Pair.Covers(l.Host)
	if domain, isWildcard := strings.CutPrefix(l.Host, "*."); isWildcard {
		covered = slices.ContainsFunc(certs, func(cert *model.Certificate) bool { return cert.Pair.CoversAnyBelow(domain) })
	}
	if !covered {
		report.Advisef(owner, "listener %s: its certificate does not cover %s, so clients that verify it will not connect",
			l.Spec.Name, l.Host)
	}
}
