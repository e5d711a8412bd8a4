package source

import (
	"fmt"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/deadline"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
	"github.com/refgate/refgate/internal/text"
	"github.com/refgate/refgate/pkg/reftrack"
)

// expiryMargin is how early a CA is withdrawn. Kong refuses a whole config for
// one expired CA, and a push takes a moment to get there.
const expiryMargin = 2 * time.Second

// CAs reads the CA certificates in Secrets and ConfigMaps, and collects them for the model.
type CAs struct {
	in       *Reader
	now      time.Time
	set      model.CASet
	expiries Expiries
	// parsed spares the work for a bundle that many backends trust.
	parsed memo.Table[*reftrack.Object, memo.Outcome[[]pki.CA]]
}

// ReadLabelledCAs starts with the CAs that need no referrer, because plugins name them by
// ID. Having them from the start means that they claim their IDs before any backend can.
func ReadLabelledCAs(in *Reader, now time.Time) *CAs {
	c := &CAs{in: in, now: now, expiries: Expiries{}}
	for _, obj := range in.Graph.OfKinds(object.Secret, object.ConfigMap) {
		owner := in.Owner(obj)
		var err error
		if panicked := in.Report.Try(owner, func() { err = c.addLabelled(owner, asHeld(obj)) }); panicked != nil {
			err = panicked
		}
		if err != nil {
			in.Report.Brokenf(owner, "%s: %w; the CA is left out", owner, err)
		}
	}
	return c
}

func asHeld(obj object.Object) *reftrack.Object {
	if secret, ok := obj.(*corev1.Secret); ok {
		return reftrack.FromSecret(secret)
	}
	return reftrack.FromConfigMap(obj.(*corev1.ConfigMap))
}

func (c *CAs) addLabelled(owner model.Owner, held *reftrack.Object) error {
	id, ok := wantedID(held)
	if !ok {
		return fmt.Errorf("the key %s is missing or is not a UUID", pki.CAIDKey)
	}
	certs, err := c.unexpired(held)
	if err != nil {
		return err
	}
	if len(certs) > 1 {
		return fmt.Errorf("it must hold exactly one certificate, and has %d", len(certs))
	}
	ca, err := c.set.AddLabelled(id, certs[0], owner, c.in.Groups)
	if err != nil {
		return err
	}
	c.noteOrigin(ca, held)
	return nil
}

// Get returns the CAs in a Secret or ConfigMap, labelled or not.
func (c *CAs) Get(referrer model.Owner, ref reftrack.Ref) (cas []*model.CA, err error) {
	held := c.in.Resolve(referrer, ref)
	if err := Unavailable(held); err != nil {
		return nil, err
	}
	if panicked := c.in.Report.Try(referrer, func() { cas, err = c.addReferenced(referrer, held) }); panicked != nil {
		err = panicked
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref, err)
	}
	return cas, nil
}

func (c *CAs) addReferenced(referrer model.Owner, held reftrack.Result) ([]*model.CA, error) {
	certs, err := c.unexpired(held.Object)
	if err != nil {
		return nil, err
	}
	if err := c.in.Groups.Admit(HeldGroup(model.CAEntities, held)); err != nil {
		return nil, err
	}
	id, _ := wantedID(held.Object)
	cas := make([]*model.CA, len(certs))
	for i, cert := range certs {
		ca, added := c.set.AddReferenced(id, cert, referrer)
		if added {
			c.noteOrigin(ca, held.Object)
		}
		cas[i] = ca
	}
	return cas, nil
}

// noteOrigin ties a new CA to the Secret or ConfigMap that it came from.
func (c *CAs) noteOrigin(ca *model.CA, held *reftrack.Object) {
	ca.Tags = c.in.heldTags(ca.Owner, held)
	c.expiries.note(held.Ref, ca.NotAfter)
}

func wantedID(held *reftrack.Object) (string, bool) {
	return kong.ParseID(strings.TrimSpace(string(text.UTF8(held.Data[pki.CAIDKey]))))
}

// unexpired returns those of an object's CAs that have not expired, and an error if that is none.
func (c *CAs) unexpired(held *reftrack.Object) ([]pki.CA, error) {
	parsed := c.parsed.Get(held, func() memo.Outcome[[]pki.CA] { return memo.OutcomeOf(pki.ParseCAs(held.Data)) })
	if parsed.Err != nil {
		return nil, parsed.Err
	}
	certs := slices.DeleteFunc(slices.Clone(parsed.Value), func(ca pki.CA) bool { return !c.now.Before(ca.NotAfter.Add(-expiryMargin)) })
	if len(certs) == 0 {
		return nil, fmt.Errorf("the CA certificate expired at %s", parsed.Value[0].NotAfter.UTC().Format(time.RFC3339))
	}
	return certs, nil
}

// List returns the CAs that have been read.
func (c *CAs) List() []*model.CA { return c.set.List }

// NoteExpiries records when the first CA of each Secret or ConfigMap expires.
func (c *CAs) NoteExpiries(expiries Expiries) {
	for ref, notAfter := range c.expiries {
		expiries.note(ref, notAfter)
	}
}

// ValidUntil returns when the first of the CAs has to be withdrawn. It is zero if there are none.
func (c *CAs) ValidUntil() (first time.Time) {
	for _, ca := range c.set.List {
		first = deadline.Earlier(first, ca.NotAfter.Add(-expiryMargin))
	}
	return first
}
