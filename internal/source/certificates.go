package source

import (
	"fmt"
	"strings"
	"time"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// KeyPairMemo keeps what parsing each version of a Secret came to.
type KeyPairMemo = memo.Table[*reftrack.Object, memo.Outcome[*pki.KeyPair]]

// CertificateOptions are what reading key pairs depends on.
type CertificateOptions struct {
	// Withhold closes the routes of a TLS host whose certificate is missing or broken.
	Withhold bool
	// Now is the time at which a certificate has to be valid.
	Now  time.Time
	Memo *KeyPairMemo
}

// Certificates reads the key pairs in Secrets, each once, and collects them for the model.
type Certificates struct {
	in       *Reader
	opts     CertificateOptions
	set      model.CertificateSet
	bySecret map[reftrack.Ref]secretCertificate
	// validUntil is when the first of the pairs that were looked at enters its next stage.
	validUntil time.Time
}

// secretCertificate is what one Secret comes to. If it has both a certificate and an error, that is the last good version.
type secretCertificate struct {
	certificate *model.Certificate
	err         error
}

// NewCertificates returns a reader that has read nothing yet.
func NewCertificates(in *Reader, opts CertificateOptions) *Certificates {
	return &Certificates{in: in, opts: opts, bySecret: map[reftrack.Ref]secretCertificate{}}
}

// Get returns the certificate in a Secret. If it falls back on the last good version, or
// the certificate is out of date or about to be, it gives the referrer a finding itself.
func (c *Certificates) Get(referrer model.Owner, ref reftrack.Ref) (*model.Certificate, error) {
	held := c.in.Resolve(referrer, ref)
	if err := Unavailable(held); err != nil {
		return nil, err
	}
	found, ok := c.bySecret[ref]
	if !ok {
		if err := c.in.Report.Try(referrer, func() { found = c.read(referrer, held) }); err != nil {
			found.err = err
		}
		c.bySecret[ref] = found
	}
	switch {
	case found.certificate == nil:
		return nil, fmt.Errorf("%s: %w", ref, found.err)
	case found.err != nil:
		c.in.Report.Brokenf(referrer, "%s: %w; %s", ref, found.err, RetainedNote)
	}
	c.adviseOfDates(referrer, ref, found)
	return found.certificate, nil
}

// adviseOfDates names the date and not the time that is left, so that the finding, and with it the Event, stays the same.
func (c *Certificates) adviseOfDates(referrer model.Owner, ref reftrack.Ref, found secretCertificate) {
	pair := found.certificate.Pair
	stage := c.stageOf(pair)
	if stage == pki.Valid {
		return
	}
	which, effect := "certificate in", ", so clients that verify it will not connect"
	if found.err != nil {
		which = "retained certificate of"
	}
	if stage == pki.Overdue {
		effect = ": renew it"
	}
	c.in.Report.Advisef(referrer, "the %s %s %s%s", which, ref, describeDates(pair, stage), effect)
}

func describeDates(pair *pki.KeyPair, stage pki.Stage) string {
	switch stage {
	case pki.NotYetValid:
		return "is not valid before " + pair.NotBefore.UTC().Format(time.RFC3339)
	case pki.Expired:
		return "expired at " + pair.NotAfter.UTC().Format(time.RFC3339)
	default:
		return "expires at " + pair.NotAfter.UTC().Format(time.RFC3339)
	}
}

// stageOf returns the stage that a pair is at, and notes when that ends.
func (c *Certificates) stageOf(pair *pki.KeyPair) pki.Stage {
	stage, until := pair.StageAt(c.opts.Now)
	c.validUntil = deadline.Earlier(c.validUntil, until)
	return stage
}

// ValidUntil returns when time alone will change what has been read. It is zero if it never will.
func (c *Certificates) ValidUntil() time.Time { return c.validUntil }

func (c *Certificates) read(referrer model.Owner, held reftrack.Result) secretCertificate {
	pair, err := c.choose(held)
	if pair == nil {
		return secretCertificate{err: err}
	}
	secret := held.Object
	certificate := model.Certificate{
		ID: string(secret.UID), Tags: c.in.heldTags(referrer, secret), Created: secret.Created,
		Pair: pair, OutOfDate: !c.stageOf(pair).IsValid(), Secrets: []object.ID{object.IDOfRef(held.Ref)},
	}
	return secretCertificate{certificate: c.set.Add(certificate), err: err}
}

// choose returns the newest version of a Secret's pair that is valid now, or else the newest that Kong can serve at all, or nil.
// Unless that is the latest version, it also says what is wrong with the latest.
func (c *Certificates) choose(held reftrack.Result) (*pki.KeyPair, error) {
	secret, isValid := object.IDOfRef(held.Ref), func(pair *pki.KeyPair) bool { return c.stageOf(pair).IsValid() }
	latest, err := c.parse(held)
	if err != nil {
		if working := c.lastGood(secret, isValid); working != nil {
			return working, err
		}
		return c.lastGood(secret, func(*pki.KeyPair) bool { return true }), err
	}
	if isValid(latest) {
		return latest, nil
	}
	if working := c.lastGood(secret, isValid); working != nil {
		return working, fmt.Errorf("the certificate %s", describeDates(latest, c.stageOf(latest)))
	}
	return latest, nil
}

// parse returns the pair in one version of a Secret, unless it is invalid or Kong has refused it.
func (c *Certificates) parse(held reftrack.Result) (*pki.KeyPair, error) {
	parsed := c.opts.Memo.Get(held.Object, func() memo.Outcome[*pki.KeyPair] {
		return memo.OutcomeOf(pki.ParseKeyPair(held.Object.Data))
	})
	if parsed.Err != nil {
		return nil, parsed.Err
	}
	if err := c.in.Groups.Admit(HeldGroup(model.CertificateEntities, held)); err != nil {
		return nil, err
	}
	return parsed.Value, nil
}

// lastGood retains and returns the newest of a Secret's earlier pairs that will do, or nil.
func (c *Certificates) lastGood(secret object.ID, willDo func(*pki.KeyPair) bool) *pki.KeyPair {
	for _, earlier := range c.in.Graph.LastGood(secret) {
		if pair, err := c.parse(earlier.Secrets[0]); err == nil && willDo(pair) {
			c.in.Retain(secret, earlier)
			return pair
		}
	}
	return nil
}

// ClaimHosts returns the claims for an entry in the tls list of an Ingress or TCPIngress,
// and whether the routes of its hosts must be closed for want of a certificate.
func (c *Certificates) ClaimHosts(owner model.Owner, secretName string, hosts []string) (claims []model.HostClaim, withheld bool) {
	if secretName == "" || len(hosts) == 0 {
		return nil, false
	}
	secret := references.Secret(owner.ID.Namespace, secretName)
	cert, err := c.Get(owner, secret)
	switch {
	case err != nil && c.opts.Withhold:
		c.in.Report.Brokenf(owner, "%w; the routes of its hosts are closed", err)
		return nil, true
	case err != nil:
		c.in.Report.Brokenf(owner, "%w; its hosts are served with the default certificate", err)
		return nil, false
	}
	claimant := new(owner)
	for _, host := range hosts {
		claims = append(claims, model.HostClaim{Owner: claimant, Host: host, Certificate: cert})
		// The names in the certificate come from a Secret, so the finding does not have them.
		// A host that is no DNS name has another finding.
		if !cert.Pair.Covers(host) && annotations.IsServerName(strings.TrimPrefix(host, "*.")) {
			c.in.Report.Advisef(owner, "the certificate in %s does not cover %s, so clients that verify it will not connect", secret, host)
		}
	}
	return claims, false
}

// List returns the certificates that have been read.
func (c *Certificates) List() []*model.Certificate { return c.set.List }

// NoteExpiries records when each Secret's certificate expires.
func (c *Certificates) NoteExpiries(expiries Expiries) {
	for ref, found := range c.bySecret {
		if found.certificate != nil {
			expiries.note(ref, found.certificate.Pair.NotAfter)
		}
	}
}

// Expiries says when the first certificate in each Secret or ConfigMap expires.
type Expiries map[reftrack.Ref]time.Time

func (e Expiries) note(ref reftrack.Ref, notAfter time.Time) {
	if known, ok := e[ref]; !ok || notAfter.Before(known) {
		e[ref] = notAfter
	}
}
