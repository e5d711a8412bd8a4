// Package ownership gives each host to the namespace that claimed it first.
//
// It keeps one invariant: no request's host is matched by the routes of two namespaces. Overlaps are refused and not put in
// order, because a request that matches no path of its own host goes on to the wildcards, and because Kong's traditional
// routers let a route with more kinds of condition go before one with a more specific host.
package ownership

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
)

// Use is what a namespace wants a host for.
type Use string

const (
	// Routes take the host's requests or connections. For a wildcard, those are the requests of all hosts within it.
	Routes Use = "routes"
	// Certificate is what clients are shown for the host. For a wildcard it keeps nobody from hosts within it.
	Certificate Use = "certificate"
)

// Hold is one namespace's right to one use of a host.
type Hold struct {
	Namespace string
	Use       Use
	// Host is in lower case, and may start with "*.". It is empty for any host.
	Host string
}

// NewHold returns the hold that it takes to use a host as Kong knows it. One that ends in a wildcard counts as any host.
func NewHold(namespace string, use Use, host string) Hold {
	return Hold{Namespace: namespace, Use: use, Host: model.AsHostname(host)}
}

// RouteHold returns the hold that a route asks for. One that only answers ACME challenges serves the certificate,
// which lets the owner of a listener prove a host whose other routes are a tenant's.
func RouteHold(namespace, host string, onlyChallenges bool) Hold {
	hold := NewHold(namespace, Routes, host)
	if onlyChallenges && hold.isExact() {
		hold.Use = Certificate
	}
	return hold
}

func (h Hold) isExact() bool { return h.Host != "" && !strings.HasPrefix(h.Host, "*") }

// Compare orders holds by namespace, use and host.
func (h Hold) Compare(other Hold) int {
	return cmp.Or(cmp.Compare(h.Namespace, other.Namespace), cmp.Compare(h.Use, other.Use), cmp.Compare(h.Host, other.Host))
}

// Claim is an object's request for a hold.
type Claim struct {
	Hold
	Owner *model.Owner
	// Trusts are the namespaces of the listeners that a route has put the host on. They may have a certificate for it.
	Trusts []string
	// InvitedBy are those of them whose listener is for this very host. Their certificate does not keep the route out.
	InvitedBy []string
	// OnlyKeeps is for a host that the object names and cannot be served on just now. It keeps a hold, and wins none.
	OnlyKeeps bool
}

// Record is who held what before. It is never changed.
type Record struct {
	// Agreed is what all replicas go by. These holds stand, claimed or not.
	Agreed []Hold
	// Remembered is what this process has granted besides. These go before any new claim.
	Remembered []Hold
}

// holdableHost matches all that Kong is ever sent as a host. Other text is not served, and must stay out of the record.
var holdableHost = regexp.MustCompile(`^(\*\.)?[a-z0-9_.-]*$`)

const maxHostLength = 253

// mergeClaims returns one claim for each hold, by the age of the oldest object that asks for it.
// One that only keeps its hold is not among oldestFirst.
func mergeClaims(claims []Claim) (oldestFirst []*Claim, byHold map[Hold]*Claim) {
	claims = slices.DeleteFunc(slices.Clone(claims), func(c Claim) bool {
		return len(c.Host) > maxHostLength || !holdableHost.MatchString(c.Host)
	})
	slices.SortStableFunc(claims, func(a, b Claim) int { return model.OldestFirst(*a.Owner, *b.Owner) })
	byHold = make(map[Hold]*Claim, len(claims))
	for i := range claims {
		claim := &claims[i]
		if claim.OnlyKeeps {
			continue
		}
		if first := byHold[claim.Hold]; first != nil {
			first.Trusts, first.InvitedBy = union(first.Trusts, claim.Trusts), union(first.InvitedBy, claim.InvitedBy)
			continue
		}
		byHold[claim.Hold] = claim
		oldestFirst = append(oldestFirst, claim)
	}
	for i := range claims {
		if claim := &claims[i]; byHold[claim.Hold] == nil {
			byHold[claim.Hold] = claim
		}
	}
	return oldestFirst, byHold
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
