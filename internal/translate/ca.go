package translate

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kong/go-kong/kong"
	corev1 "k8s.io/api/core/v1"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/text"
	"github.com/refgate/refgate/pkg/reftrack"
)

// expiryMargin is how early a CA is withdrawn. Kong refuses a whole config for
// one expired CA, and a push takes a moment to get there.
const expiryMargin = 2 * time.Second

// authority is a CA in the config.
type authority struct {
	pem   string
	owner object.Object
}

// addLabelledCAs adds the CAs that need no referrer, since plugins name them by ID.
func (t *translator) addLabelledCAs() {
	var labelled []object.Object
	held := map[object.Object]*reftrack.Object{}
	for _, secret := range store.All[*corev1.Secret](t.Snapshot) {
		labelled, held[secret] = append(labelled, secret), reftrack.FromSecret(secret)
	}
	for _, configMap := range store.All[*corev1.ConfigMap](t.Snapshot) {
		labelled, held[configMap] = append(labelled, configMap), reftrack.FromConfigMap(configMap)
	}
	slices.SortStableFunc(labelled, object.OldestFirst)
	for _, obj := range labelled {
		if err := t.addLabelledCA(obj, held[obj]); err != nil {
			t.report(obj, "%s: %w; the CA is left out", object.IDOf(obj), err)
		}
	}
}

func (t *translator) addLabelledCA(obj object.Object, held *reftrack.Object) error {
	id, ok := wantedCAID(held)
	if !ok {
		return fmt.Errorf("the key %s is missing or is not a UUID", pki.CAIDKey)
	}
	cas, err := t.validCAs(held)
	if err != nil {
		return err
	}
	if len(cas) > 1 {
		return fmt.Errorf("it must hold exactly one certificate, and has %d", len(cas))
	}
	if other, taken := t.cas[id]; taken {
		return fmt.Errorf("its %s is already that of %s", pki.CAIDKey, rival(other.owner, obj))
	}
	unit := t.unitOf(CAPart, object.IDOf(obj), "")
	unit.Secret = true
	if err := t.refusal(unit); err != nil {
		return err
	}
	t.addCA(id, cas[0], obj, held)
	return nil
}

// referencedCAs puts the CAs in a Secret or ConfigMap into the config, labelled or not, and returns their IDs.
func (t *translator) referencedCAs(referrer object.Object, ref reftrack.Ref) ([]string, error) {
	held, err := t.read(referrer, ref)
	if err != nil {
		return nil, err
	}
	cas, err := t.validCAs(held.Object)
	if err == nil {
		err = t.refusal(heldUnit(CAPart, held))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", ref, err)
	}
	ids := make([]string, len(cas))
	for i, ca := range cas {
		// Anyone can claim an ID, so one is shared only with the very same certificate. An
		// unlabelled object claims none, or it could stand in for a CA that a plugin names.
		id, _ := wantedCAID(held.Object)
		for n := 0; t.cas[id] == nil || t.cas[id].pem != ca.PEM; n++ {
			if id = *kongconfig.CAIDs.For(strconv.Itoa(n) + ca.PEM); t.cas[id] == nil {
				t.addCA(id, ca, referrer, held.Object)
			}
		}
		ids[i] = id
	}
	return ids, nil
}

func wantedCAID(held *reftrack.Object) (string, bool) {
	return kongconfig.ParseID(strings.TrimSpace(string(text.UTF8(held.Data[pki.CAIDKey]))))
}

// validCAs returns those of an object's CAs that have not expired, and an error if that is none.
func (t *translator) validCAs(held *reftrack.Object) ([]pki.CA, error) {
	cas, err := pki.ParseCAs(held.Data)
	if err != nil {
		return nil, err
	}
	notAfter := cas[0].NotAfter
	cas = slices.DeleteFunc(cas, func(ca pki.CA) bool { return !t.Now.Before(ca.NotAfter.Add(-expiryMargin)) })
	if len(cas) == 0 {
		return nil, fmt.Errorf("the CA certificate expired at %s", notAfter.UTC().Format(time.RFC3339))
	}
	return cas, nil
}

func (t *translator) addCA(id string, ca pki.CA, owner object.Object, held *reftrack.Object) {
	t.cas[id] = &authority{pem: ca.PEM, owner: owner}
	t.result.Config.CACertificates = append(t.result.Config.CACertificates, &kong.CACertificate{ID: &id, Cert: &ca.PEM, Tags: t.heldTags(owner, held)})
	if known, ok := t.result.Expiries[held.Ref]; !ok || ca.NotAfter.Before(known) {
		t.result.Expiries[held.Ref] = ca.NotAfter
	}
	if until := ca.NotAfter.Add(-expiryMargin); t.result.ValidUntil.IsZero() || until.Before(t.result.ValidUntil) {
		t.result.ValidUntil = until
	}
}
