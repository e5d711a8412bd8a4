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
	// OutOfDate means that it has expired, or is not valid yet.
	OutOfDate bool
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
	// Unless withdraws the claim if an earlier one has any of these hosts, and is not the only one of the two that is out of date.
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

// SettleHosts gives each TLS host to the oldest claim whose certificate is valid now, or else to the oldest, and returns
// the hosts sorted. The losers get a finding, except for listeners: their losses are returned, since they belong in a status as well.
func (r *Rules) SettleHosts(claims []HostClaim) (hosts []Host, lost []LostHost) {
	lose := func(claim *HostClaim, cause error) {
		if claim.Listener != "" {
			lost = append(lost, LostHost{*claim, cause})
		} else {
			r.Report.Brokenf(*claim.Owner, "%w", cause)
		}
	}
	holders := make(hostHolders, len(claims))
	entered := make([]*HostClaim, 0, len(claims))
	for i := range claims {
		switch claim := &claims[i]; {
		case holders.makeNeedless(claim):
		case claim.Host != "*" && !annotations.IsServerName(strings.TrimPrefix(claim.Host, "*.")):
			lose(claim, fmt.Errorf("TLS host %s is left out: a certificate can be chosen by DNS name only", claim.Host))
		default:
			holders.enter(claim)
			entered = append(entered, claim)
		}
	}
	for _, claim := range entered {
		switch winner := holders.winner(claim.Host); {
		case winner.Certificate == claim.Certificate:
		case winner.isOnlyValidOneBeside(claim):
			lose(claim, fmt.Errorf("TLS host %s is served with another certificate, since this one is not valid now", claim.Host))
		default:
			rival := Rival(*winner.Owner, *claim.Owner)
			lose(claim, fmt.Errorf("TLS host %s is served with another certificate, that of %s", claim.Host, rival))
		}
	}
	hosts = make([]Host, 0, len(holders))
	for _, name := range slices.Sorted(maps.Keys(holders)) {
		if holder := holders[name]; holder == holders.winner(name) {
			hosts = append(hosts, Host{name, holder.Certificate, holder.Owner})
		}
	}
	return hosts, lost
}

func (c *HostClaim) isOnlyValidOneBeside(other *HostClaim) bool {
	return !c.Certificate.OutOfDate && other.Certificate.OutOfDate
}

// hostHolders has the best claim to each TLS host.
type hostHolders map[string]*HostClaim

func (h hostHolders) makeNeedless(claim *HostClaim) bool {
	return slices.ContainsFunc(claim.Unless, func(host string) bool { return h[host] != nil && !claim.isOnlyValidOneBeside(h[host]) })
}

// enter compares ages, because the claims come one kind after another and a later one may well be older.
func (h hostHolders) enter(claim *HostClaim) {
	switch holder := h[claim.Host]; {
	case holder == nil, claim.isOnlyValidOneBeside(holder):
		h[claim.Host] = claim
	case !holder.isOnlyValidOneBeside(claim) && claim.Owner.Created.Before(holder.Owner.Created):
		h[claim.Host] = claim
	}
}

// winner returns the claim whose certificate a host is served with. Kong prefers an exact name to a wildcard, and that
// to "*". So a holder that is out of date has to give up its name if the one that Kong would try next is good for the host.
func (h hostHolders) winner(host string) *HostClaim {
	holder := h[host]
	if !holder.Certificate.OutOfDate || host == "*" {
		return holder
	}
	next := "*"
	if _, parent, _ := strings.Cut(host, "."); host[0] != '*' && h["*."+parent] != nil {
		next = "*." + parent
	}
	if h[next] == nil {
		return holder
	}
	if wider := h.winner(next); wider.isOnlyValidOneBeside(holder) && wider.Certificate.Pair.Covers(host) {
		return wider
	}
	return holder
}
