package translate

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/kong/go-kong/kong"
	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pki"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/pkg/reftrack"
)

// keyPair is the valid pair in one version of a Secret.
type keyPair struct {
	*pki.KeyPair
	uid  types.UID
	unit Unit
}

// certificate is a Kong certificate. Secrets that hold the same pair share one,
// which has the ID and tags of the oldest, so both can change until translation ends.
type certificate struct {
	entity  *kongconfig.Certificate
	created time.Time
	names   []string // Those that it is made out to.
}

type certificates struct {
	bySecret map[reftrack.Ref]resolvedCertificate
	byPair   map[[2]string]*certificate
	hosts    map[string]hostClaim
}

type resolvedCertificate struct {
	*certificate
	// err is set, beside the certificate, when that is a retained version.
	err error
}

type hostClaim struct {
	certificate *certificate
	owner       object.Object
}

func newCertificates() certificates {
	return certificates{bySecret: map[reftrack.Ref]resolvedCertificate{}, byPair: map[[2]string]*certificate{}, hosts: map[string]hostClaim{}}
}

// claimHosts serves the hosts with a Secret of owner's namespace, and reports whether that has a usable pair.
func (t *translator) claimHosts(owner object.Object, secretName string, hosts []string) bool {
	if secretName == "" || len(hosts) == 0 {
		return true
	}
	cert, err := t.certificate(owner, references.Secret(owner.GetNamespace(), secretName))
	if err != nil {
		effect := "its hosts are served with the default certificate"
		if t.Options.WithholdWithoutCertificate {
			effect = "the routes of its hosts are closed"
		}
		t.report(owner, "%w; %s", err, effect)
		return false
	}
	for _, host := range hosts {
		if err := t.claimHost(owner, host, cert); err != nil {
			t.report(owner, "%w", err)
		}
	}
	return true
}

// claimHost serves cert for a host, which may start with "*." or be "*". The first claim wins.
func (t *translator) claimHost(owner object.Object, host string, cert *certificate) error {
	switch claim, taken := t.certificates.hosts[host]; {
	case taken && claim.certificate != cert:
		return fmt.Errorf("TLS host %s is served with another certificate, that of %s", host, rival(claim.owner, owner))
	case taken:
	case host != "*" && !annotations.IsServerName(strings.TrimPrefix(host, "*.")):
		return fmt.Errorf("TLS host %s is left out: a certificate can be chosen by DNS name only", host)
	default:
		t.certificates.hosts[host] = hostClaim{cert, owner}
		cert.entity.SNIs = append(cert.entity.SNIs, kong.SNI{Name: &host})
	}
	return nil
}

// coversHost reports whether Kong would choose the certificate of that name for a host.
func coversHost(name, host string) bool {
	_, parent, _ := strings.Cut(host, ".")
	return name == host || name == "*."+parent
}

// certificate puts the pair in a Secret into the config. When it falls back on a retained version it tells the referrer itself.
func (t *translator) certificate(referrer object.Object, ref reftrack.Ref) (*certificate, error) {
	held, err := t.read(referrer, ref)
	if err != nil {
		return nil, err
	}
	resolved, ok := t.certificates.bySecret[ref]
	if !ok {
		var pair *keyPair
		if pair, resolved.err = t.keyPair(held); pair != nil {
			resolved.certificate = t.addCertificate(pair, held.Object, t.heldTags(referrer, held.Object))
		}
		t.certificates.bySecret[ref] = resolved
	}
	switch {
	case resolved.certificate == nil:
		return nil, fmt.Errorf("%s: %w", ref, resolved.err)
	case resolved.err != nil:
		t.report(referrer, "%s: %w; %s", ref, resolved.err, retainedNote)
	}
	return resolved.certificate, nil
}

// keyPair returns the pair to use, if any, and why that is not the Secret's present one, if it is not.
func (t *translator) keyPair(held reftrack.Result) (*keyPair, error) {
	current := t.Memo.keyPairs.get(held.Object, func() (p parsed[*pki.KeyPair]) {
		p.value, p.err = pki.ParseKeyPair(held.Object.Data)
		return p
	})
	pair, err := &keyPair{KeyPair: current.value, uid: held.Object.UID, unit: heldUnit(CertificatePart, held)}, current.err
	if err == nil {
		err = t.refusal(pair.unit)
	}
	if err != nil {
		// Another UID means that the Secret was deleted in between, which revoked its pair.
		if pair = t.Retained.keyPairs[held.Ref]; pair == nil || pair.uid != held.Object.UID || t.refusal(pair.unit) != nil {
			return nil, err
		}
		t.result.Counts.RetainedVersions++
	}
	t.result.Retained.keyPairs[held.Ref], t.result.Expiries[held.Ref] = pair, pair.NotAfter
	return pair, err
}

func (t *translator) addCertificate(pair *keyPair, secret *reftrack.Object, tags []*string) *certificate {
	content := [2]string{pair.Chain, pair.Key}
	cert, shared := t.certificates.byPair[content]
	if !shared {
		cert = &certificate{names: pair.Names, entity: &kongconfig.Certificate{Certificate: kong.Certificate{Cert: &pair.Chain, Key: &pair.Key}}}
		t.certificates.byPair[content] = cert
		t.result.Config.Certificates = append(t.result.Config.Certificates, cert.entity)
	}
	if !shared || cmp.Or(secret.Created.Compare(cert.created), cmp.Compare(string(secret.UID), *cert.entity.ID)) < 0 {
		cert.created, cert.entity.ID, cert.entity.Tags = secret.Created, new(string(secret.UID)), tags
	}
	return cert
}
