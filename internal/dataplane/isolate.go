package dataplane

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
)

// inquiry finds the units for which Kong refused one build.
type inquiry struct {
	input translate.Input
	// units are those in the build, in the order of their parts. Within a part the known
	// ones come first, so that of two that Kong will not take together, the changed one goes.
	units []translate.Unit
	// merged has the IDs of the plugins that hold the configs of several objects.
	merged map[string]bool
	// isKnown reports whether a unit was in the last config that Kong accepted.
	isKnown func(translate.Unit) bool
	// load sends a probe. It is nil for a Kong that might load one.
	load func(context.Context, []byte) error
}

var errNoCulprit = errors.New("no object is to blame")

func newInquiry(b *build, isKnown func(translate.Unit) bool, load func(context.Context, []byte) error) *inquiry {
	q := &inquiry{input: b.input, merged: map[string]bool{}, isKnown: isKnown, load: load}
	q.input.Memo = &translate.Memo{} // The lane's is in use, and probes would empty it.
	seen := map[translate.Unit]bool{}
	var changed []translate.Unit
	q.input.SetAside = func(u translate.Unit) (string, bool) {
		switch {
		case !b.has(u) || seen[u]:
		case isKnown(u):
			q.units = append(q.units, u)
		default:
			changed = append(changed, u)
		}
		seen[u] = true
		return "", !b.has(u)
	}
	for _, p := range translate.Translate(q.input).Config.Plugins {
		if p.Merged {
			q.merged[*p.ID] = true
		}
	}
	q.units = append(q.units, changed...)
	slices.SortStableFunc(q.units, func(a, b translate.Unit) int { return cmp.Compare(a.Part, b.Part) })
	return q
}

// culprits returns at least one unit with its cause. Kong reports errors in
// rounds, so more may come to light when the config is pushed without these.
func (q *inquiry) culprits(ctx context.Context, r *refusal) (map[translate.Unit]string, error) {
	if blamed := q.blamed(r); len(blamed) > 0 {
		return blamed, nil
	}
	if q.load == nil {
		return nil, errors.New("it names no object, and an untested Kong is not probed")
	}
	var known, changed []translate.Unit
	for _, u := range q.units {
		if q.isKnown(u) {
			known = append(known, u)
		} else {
			changed = append(changed, u)
		}
	}
	if len(known) > 0 {
		if found, err := q.bisect(ctx, known, changed); !errors.Is(err, errNoCulprit) {
			return found, err
		}
	}
	return q.bisect(ctx, nil, q.units)
}

// partOf maps the types of entity that come from a single unit. An upstream does not: a policy has a hand in it.
var partOf = map[string]translate.Part{
	"vault": translate.VaultPart, "ca_certificate": translate.CAPart, "certificate": translate.CertificatePart,
	"route": translate.RoutePart, "service": translate.ServicePart, "consumer": translate.ConsumerPart, "plugin": translate.PluginPart,
	"keyauth_credential": translate.CredentialPart, "basicauth_credential": translate.CredentialPart,
	"hmacauth_credential": translate.CredentialPart, "oauth2_credential": translate.CredentialPart,
	"jwt_secret": translate.CredentialPart, "acl": translate.CredentialPart,
}

// blamed returns the units that Kong's complaints name beyond doubt.
func (q *inquiry) blamed(r *refusal) map[translate.Unit]string {
	bySource := map[object.ID][]translate.Unit{}
	for _, u := range q.units {
		bySource[u.Source] = append(bySource[u.Source], u)
	}
	against := map[translate.Unit][]complaint{}
	for _, c := range r.complaints {
		source, tagged := translate.SourceOf(c.Tags)
		part, known := partOf[c.Type]
		if !tagged || !known || c.isDuplicate() || q.merged[c.ID] {
			continue
		}
		if part == translate.PluginPart && slices.ContainsFunc(c.Errors, func(e fieldError) bool { return e.Field == "consumer" }) {
			part = translate.ConsumerPluginPart
		}
		suspects := slices.DeleteFunc(slices.Clone(bySource[source]), func(u translate.Unit) bool {
			return u.Part != part || u.Name != "" && u.Name != c.Name
		})
		if len(suspects) == 1 {
			against[suspects[0]] = append(against[suspects[0]], c)
		}
	}
	causes := make(map[translate.Unit]string, len(against))
	for u, complaints := range against {
		causes[u] = cause(complaints, u.Secret)
	}
	return causes
}

// bisect finds the first of the suspects that makes a config with the trusted units invalid.
func (q *inquiry) bisect(ctx context.Context, trusted, suspects []translate.Unit) (map[translate.Unit]string, error) {
	if len(suspects) == 0 {
		return nil, errNoCulprit
	}
	valid, invalid := 0, len(suspects) // Lengths of a prefix.
	for invalid-valid > 1 {
		middle := (valid + invalid) / 2
		switch r, err := q.probe(ctx, slices.Concat(trusted, suspects[:middle])); {
		case err != nil:
			return nil, err
		case r == nil:
			valid = middle
		default:
			invalid = middle
		}
	}
	return q.convict(ctx, suspects[invalid-1])
}

// convict checks that the units before the suspect pass, and fail with it. The
// search took that for granted, and a Kong that fails at random leads it anywhere.
func (q *inquiry) convict(ctx context.Context, suspect translate.Unit) (map[translate.Unit]string, error) {
	i := slices.Index(q.units, suspect)
	var verdict *refusal
	for trial, trials := uint(0), uint(2); trial < trials; trial++ {
		// The Thue-Morse sequence has no period for a Kong that fails in turns to fall in with.
		without := bits.OnesCount(trial) % 2
		r, err := q.probe(ctx, q.units[:i+1-without])
		switch {
		case err != nil:
			return nil, err
		case (r == nil) != (without == 1):
			return nil, errNoCulprit
		case r != nil && r.crashed:
			trials = crashTrials
		}
		verdict = cmp.Or(verdict, r)
	}
	// A complaint may be about another object's entity, and quote that one's Secret.
	secret := suspect.Secret || slices.ContainsFunc(verdict.complaints, func(c complaint) bool {
		source, _ := translate.SourceOf(c.Tags)
		return source != suspect.Source || q.merged[c.ID]
	})
	return map[translate.Unit]string{suspect: cause(verdict.complaints, secret)}, nil
}

// crashTrials is how many probes it takes to convict on a 500, which Kong also gives for
// troubles of its own. One that does so at random passes them less than once in a million times.
const crashTrials = 20

// probe asks Kong whether a config of these units is valid, and returns nil if it is.
//
// Kong has no dry run, and would serve any partial config that passes. So the probe
// has two consumers with one custom_id. From 3.4 to 3.9 Kong checks that last of
// all, and refuses it with no detail, so a blank refusal means that the rest is valid.
func (q *inquiry) probe(ctx context.Context, units []translate.Unit) (*refusal, error) {
	included := make(map[translate.Unit]bool, len(units))
	for _, u := range units {
		included[u] = true
	}
	in := q.input
	in.Probe, in.SetAside = true, func(u translate.Unit) (string, bool) { return "", !included[u] }
	config := translate.Translate(in).Config
	twin := "refgate-probe-" + rand.Text()
	for _, suffix := range []string{"-a", "-b"} {
		config.Consumers = append(config.Consumers, &kongconfig.Consumer{Consumer: kong.Consumer{Username: new(twin + suffix), CustomID: &twin}})
	}
	body, err := config.Encode()
	if err != nil {
		return nil, err
	}
	err = q.load(ctx, body)
	r, refused := errors.AsType[*refusal](err)
	switch {
	case err == nil:
		return nil, errProbeLoaded
	case !refused:
		return nil, fmt.Errorf("probing: %w", err)
	case r.isBlank():
		return nil, nil
	default:
		return r, nil
	}
}

var errProbeLoaded = errors.New("a probe that no Kong should accept was loaded, so this one is not probed again")
