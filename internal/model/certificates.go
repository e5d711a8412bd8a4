package model

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
)

// Certificate is a key pair in the config. ID, Tags and Created are those of its Secret.
type Certificate struct {
	ID      string
	Tags    Tags
	Created time.Time
	Pair    *pki.KeyPair
	// Secrets are all those that hold the pair.
	Secrets []object.ID
}

// CertificateSet holds each key pair once. The zero value is ready to use.
type CertificateSet struct {
	List   []*Certificate
	byPair map[[2]string]*Certificate
}

// Add returns the certificate for a Secret's pair. Secrets that hold the same pair share one, which
// has the ID and tags of the oldest. So a later call may change both, and only the address is lasting.
func (s *CertificateSet) Add(cert Certificate) *Certificate {
	content := [2]string{cert.Pair.Chain, cert.Pair.Key}
	shared := s.byPair[content]
	switch {
	case shared == nil:
		if s.byPair == nil {
			s.byPair = map[[2]string]*Certificate{}
		}
		shared = new(cert)
		s.byPair[content] = shared
		s.List = append(s.List, shared)
	case cmp.Or(cert.Created.Compare(shared.Created), cmp.Compare(cert.ID, shared.ID)) < 0:
		cert.Secrets = append(cert.Secrets, shared.Secrets...)
		*shared = cert
	default:
		shared.Secrets = append(shared.Secrets, cert.Secrets...)
	}
	return shared
}

// HostClaim asks for a TLS host to be served with a certificate.
type HostClaim struct {
	Owner *Owner
	// Host may start with "*.", or be "*".
	Host        string
	Certificate *Certificate
	// Listener is the name of the listener that asks, if the owner is a Gateway.
	Listener string
	// Unless withdraws the claim if an earlier one has any of these hosts.
	Unless []string
}

// Host is a TLS host and the certificate that it is served with.
type Host struct {
	Name        string
	Certificate *Certificate
	// Owner is the object whose claim has won.
	Owner *Owner
}

// LostHost is a claim of a listener that was not upheld.
type LostHost struct {
	HostClaim
	Cause error
}

// SettleHosts gives each TLS host to the oldest claim, and returns the hosts sorted. The losers get
// a finding, except for listeners: their losses are returned, since they belong in a status as well.
func (r *Rules) SettleHosts(claims []HostClaim) (hosts []Host, lost []LostHost) {
	holders := make(map[string]*HostClaim, len(claims))
	lose := func(claim *HostClaim, cause error) {
		if claim.Listener != "" {
			lost = append(lost, LostHost{*claim, cause})
		} else {
			r.Report.Brokenf(*claim.Owner, "%w", cause)
		}
	}
	for i := range claims {
		claim := &claims[i]
		holder := holders[claim.Host]
		switch {
		case slices.ContainsFunc(claim.Unless, func(host string) bool { return holders[host] != nil }):
		case claim.Host != "*" && !annotations.IsServerName(strings.TrimPrefix(claim.Host, "*.")):
			lose(claim, fmt.Errorf("TLS host %s is left out: a certificate can be chosen by DNS name only", claim.Host))
		case holder == nil:
			holders[claim.Host] = claim
		default:
			// The claims come one kind after another, so a later one may well be older.
			winner, loser := holder, claim
			if claim.Owner.Created.Before(holder.Owner.Created) {
				winner, loser = claim, holder
			}
			holders[claim.Host] = winner
			if winner.Certificate != loser.Certificate {
				rival := Rival(*winner.Owner, *loser.Owner)
				lose(loser, fmt.Errorf("TLS host %s is served with another certificate, that of %s", claim.Host, rival))
			}
		}
	}
	hosts = make([]Host, 0, len(holders))
	for _, name := range slices.Sorted(maps.Keys(holders)) {
		hosts = append(hosts, Host{name, holders[name].Certificate, holders[name].Owner})
	}
	return hosts, lost
}
