package translate

import (
	"slices"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// assertAge takes a TLS host away from a newer object, for owner to claim next. Kinds are translated
// one after another, so an Ingress would otherwise take the host of any Gateway or TCPIngress.
func (t *translator) assertAge(owner object.Object, host string, cert *certificate) {
	claim, taken := t.certificates.hosts[host]
	switch {
	case !taken || !owner.GetCreationTimestamp().Time.Before(claim.owner.GetCreationTimestamp().Time):
	case claim.certificate == cert:
		t.certificates.hosts[host] = hostClaim{cert, owner}
	default:
		delete(t.certificates.hosts, host)
		loser := claim.certificate.entity
		loser.SNIs = slices.DeleteFunc(loser.SNIs, func(sni kong.SNI) bool { return *sni.Name == host })
		t.report(claim.owner, "TLS host %s is served with another certificate, that of %s", host, rival(owner, claim.owner))
	}
}

// assertAgeOf is assertAge for the hosts that a Secret of owner's namespace is to serve, if it can.
func (t *translator) assertAgeOf(owner object.Object, secretName string, hosts []string) {
	if secretName == "" || len(hosts) == 0 {
		return
	}
	if cert, err := t.certificate(owner, references.Secret(owner.GetNamespace(), secretName)); err == nil {
		for _, host := range hosts {
			t.assertAge(owner, host, cert)
		}
	}
}
