package pki

import "time"

const (
	// clockSkew is how far an issuer's clock may be ahead of ours. Many date a certificate from the second in which they sign it.
	clockSkew = time.Minute
	// A certificate is overdue for renewal in the last tenth of its life, but for no more than a week.
	// cert-manager renews when a third is left, however short the life is.
	overdueFraction = 10
	longestOverdue  = 7 * 24 * time.Hour
)

// Stage is where a certificate is in its life.
type Stage int

// The stages, in order.
const (
	NotYetValid Stage = iota
	Valid
	// Overdue is valid still, but should have been renewed by now.
	Overdue
	Expired
)

// IsValid reports whether clients accept a certificate at this stage.
func (s Stage) IsValid() bool { return s == Valid || s == Overdue }

// StageAt returns the stage of the leaf, and when that ends, which is zero for the last. The other
// certificates of the chain do not count, since a client may find a way around one that has expired.
func (p *KeyPair) StageAt(now time.Time) (stage Stage, until time.Time) {
	validFrom := p.NotBefore.Add(-clockSkew)
	overdueFrom := p.NotAfter.Add(-min(p.NotAfter.Sub(p.NotBefore)/overdueFraction, longestOverdue))
	switch {
	case !now.Before(p.NotAfter):
		return Expired, time.Time{}
	case now.Before(validFrom):
		return NotYetValid, validFrom
	case now.Before(overdueFrom):
		return Valid, overdueFrom
	default:
		return Overdue, p.NotAfter
	}
}
