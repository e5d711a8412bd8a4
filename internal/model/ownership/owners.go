package ownership

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/model"
)

var (
	errAnyHost = errors.New("a rule for any host, or for one that ends in a wildcard, would take other namespaces' requests, " +
		"which --host-ownership allows only a --platform-namespace")
	errDefaultCertificate = errors.New("a certificate for any host would be shown for hosts that belong to another namespace")
)

// Owners says who may use which host. A nil Owners lets everyone use any.
type Owners struct {
	platform []string
	claims   map[Hold]*Claim
	held     map[Hold]bool
	// on has the holds by their host, and within by each wider hostname that covers it.
	on, within map[string][]Hold
}

// Settle grants the claims that clash with no hold: first those in the record, then the others by age.
// The platform's namespaces are refused nothing.
func Settle(claims []Claim, record Record, platform []string) *Owners {
	oldestFirst, byHold := mergeClaims(claims)
	o := &Owners{platform: platform, claims: byHold, held: map[Hold]bool{}, on: map[string][]Hold{}, within: map[string][]Hold{}}
	for _, hold := range record.Agreed {
		o.enter(hold)
	}
	// Routes can come under a wildcard certificate, but not the reverse. So this order restores any that stood together.
	for _, use := range []Use{Certificate, Routes} {
		for _, hold := range record.Remembered {
			if hold.Use == use && o.check(hold) == nil {
				o.enter(hold)
			}
		}
	}
	for _, claim := range oldestFirst {
		if o.check(claim.Hold) == nil {
			o.enter(claim.Hold)
		}
	}
	return o
}

func (o *Owners) enter(hold Hold) {
	// The platform's catch-all routes are there for the tenants' hosts, and so must not keep the tenants out.
	isCatchAll := hold.Use == Routes && !hold.isExact() && slices.Contains(o.platform, hold.Namespace)
	if o.held[hold] || isCatchAll {
		return
	}
	o.held[hold] = true
	o.on[hold.Host] = append(o.on[hold.Host], hold)
	for _, wider := range model.Covering(hold.Host)[1:] {
		o.within[wider] = append(o.within[wider], hold)
	}
}

// CheckCertificate says why a namespace may not have its certificate shown for a host, or returns nil.
// Like the other checks, it names no other namespace and none of its hosts.
func (o *Owners) CheckCertificate(namespace, host string) error {
	if o == nil {
		return nil
	}
	return o.check(NewHold(namespace, Certificate, host))
}

// CheckRoute says why a namespace may not route a host, or returns nil.
func (o *Owners) CheckRoute(namespace, host string, onlyChallenges bool) error {
	if o == nil || o.check(RouteHold(namespace, host, onlyChallenges)) == nil {
		return nil
	}
	return o.check(NewHold(namespace, Routes, host))
}

func (o *Owners) check(hold Hold) error {
	switch {
	case o.held[hold], slices.Contains(o.platform, hold.Namespace):
		return nil
	case hold.Use == Routes && hold.Host == "":
		return errAnyHost
	}
	clashes := func(other Hold) bool { return o.clash(hold, other) }
	for _, host := range model.Covering(hold.Host) {
		switch {
		case !slices.ContainsFunc(o.on[host], clashes):
		case hold.Host == "":
			return errDefaultCertificate
		default:
			return fmt.Errorf("host %s belongs to another namespace", hold.Host)
		}
	}
	switch {
	case !slices.ContainsFunc(o.within[hold.Host], clashes):
		return nil
	case hold.Host == "":
		return errDefaultCertificate
	default:
		return fmt.Errorf("host %s covers a host that belongs to another namespace", hold.Host)
	}
}

// clash reports whether a hold keeps out one that is wanted, given that their hosts overlap.
func (o *Owners) clash(wanted, held Hold) bool {
	switch {
	case wanted.Namespace == held.Namespace:
		return false
	case wanted.Use == Certificate && held.Use == Certificate:
		return wanted.Host == held.Host // Kong prefers the narrower one.
	case wanted.Use == Certificate:
		return !slices.Contains(o.claimTo(held).Trusts, wanted.Namespace)
	case held.Use == Certificate:
		return model.Covers(wanted.Host, held.Host) && !slices.Contains(o.claimTo(wanted).InvitedBy, held.Namespace)
	default:
		return true
	}
}

func (o *Owners) claimTo(hold Hold) Claim {
	if claim := o.claims[hold]; claim != nil {
		return *claim
	}
	return Claim{Hold: hold}
}

// Claimed returns the holds that some object still asks for, sorted.
func (o *Owners) Claimed() (holds []Hold) {
	if o == nil {
		return nil
	}
	for hold := range o.held {
		if o.claims[hold] != nil {
			holds = append(holds, hold)
		}
	}
	slices.SortFunc(holds, Hold.Compare)
	return holds
}

// Uphold returns the claims to TLS hosts that their namespaces may make. The others get
// a finding, except for listeners: their losses are returned, since they belong in a status as well.
func (o *Owners) Uphold(claims []model.HostClaim, report *model.Report) (upheld []model.HostClaim, lost []model.LostHost) {
	upheld = slices.DeleteFunc(claims, func(claim model.HostClaim) bool {
		err := o.CheckCertificate(claim.Owner.ID.Namespace, claim.Host)
		switch {
		case err == nil:
		case claim.Listener != "":
			lost = append(lost, model.LostHost{HostClaim: claim, Cause: fmt.Errorf("%w; its certificate is not used for that", err)})
		default:
			report.Brokenf(*claim.Owner, "%w; its certificate is not used for that", err)
		}
		return err != nil
	})
	return upheld, lost
}
