// Package bisect finds the entity groups for which Kong refused a config. It goes by Kong's complaints where
// those name a group beyond doubt. Otherwise it asks Kong about single entities, and as a last resort by probes.
package bisect

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	gokong "github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kong/admin"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

var (
	// ErrNoCulprit means that no group makes the difference between a valid config and an invalid one.
	ErrNoCulprit = errors.New("no object is to blame")
	// ErrProbeLoaded means that Kong took a probe for a config, and now serves it.
	ErrProbeLoaded = errors.New("a probe that no Kong should accept was loaded, so this one is not probed again")
)

// Refused is a config that Kong has refused.
type Refused struct {
	Config  *declarative.Config
	Groups  []model.EntityGroup
	Refusal *admin.Refusal
	// WasAccepted reports whether a group was in the last config that Kong accepted.
	WasAccepted func(model.EntityGroup) bool
	// Served is the config that Kong has. It is empty if that is not known.
	Served *declarative.Config
	// Subset returns the config that has only the given groups.
	Subset func(map[model.EntityGroup]bool) declarative.Config
	// Validate returns what Kong holds against one entity, or nil.
	Validate func(context.Context, declarative.Entity) (*admin.Complaint, error)
	// Load sends a probe. It is nil for a Kong that might load one.
	Load func(context.Context, declarative.Document) error
}

// bisection is one search.
type bisection struct {
	Refused
	// groups are in the order of their kinds. Within a kind those that were accepted before
	// come first, so that of two that Kong will not take together, the changed one goes.
	groups   []model.EntityGroup
	bySource map[object.ID][]model.EntityGroup
	// merged has the IDs of the plugins that hold the configs of several objects.
	merged map[string]bool
}

func newBisection(refused Refused) *bisection {
	b := &bisection{Refused: refused, bySource: map[object.ID][]model.EntityGroup{}, merged: map[string]bool{}}
	seen := map[model.EntityGroup]bool{}
	var changed []model.EntityGroup
	for _, group := range refused.Groups {
		switch {
		case seen[group]:
		case refused.WasAccepted(group):
			b.groups = append(b.groups, group)
		default:
			changed = append(changed, group)
		}
		seen[group] = true
	}
	b.groups = append(b.groups, changed...)
	slices.SortStableFunc(b.groups, func(x, y model.EntityGroup) int { return cmp.Compare(x.Kind, y.Kind) })
	for _, group := range b.groups {
		b.bySource[group.Source] = append(b.bySource[group.Source], group)
	}
	for _, plugin := range refused.Config.Plugins {
		if plugin.Merged {
			b.merged[*plugin.ID] = true
		}
	}
	return b
}

// Blame returns the groups behind the entities that Kong has complained of. It sends no probe, and may find none.
func Blame(ctx context.Context, refused Refused) map[model.EntityGroup]string {
	return newBisection(refused).blame(ctx)
}

func (b *bisection) blame(ctx context.Context) map[model.EntityGroup]string {
	culprits := b.blamed(b.Refusal)
	b.inspect(ctx, b.complainedOf(), culprits)
	return culprits
}

// Culprits returns at least one group with its cause. Kong reports errors in
// rounds, so more may come to light when the config is pushed without these.
func Culprits(ctx context.Context, refused Refused) (map[model.EntityGroup]string, error) {
	b := newBisection(refused)
	culprits := b.blame(ctx)
	if len(culprits) == 0 {
		b.inspect(ctx, b.unseen(), culprits)
	}
	if len(culprits) > 0 {
		return culprits, nil
	}
	if b.Load == nil {
		return nil, errors.New("it names no object, and an untested Kong is not probed")
	}
	var accepted, changed []model.EntityGroup
	for _, group := range b.groups {
		if b.WasAccepted(group) {
			accepted = append(accepted, group)
		} else {
			changed = append(changed, group)
		}
	}
	if len(accepted) > 0 {
		if found, err := b.bisect(ctx, accepted, changed); !errors.Is(err, ErrNoCulprit) {
			return found, err
		}
	}
	return b.bisect(ctx, nil, b.groups)
}

// kindOf maps the types of entity that come from a single group. An upstream does not: a policy has a hand in it.
var kindOf = map[string]model.EntityKind{
	"vault": model.VaultEntities, "ca_certificate": model.CAEntities, "certificate": model.CertificateEntities,
	"route": model.RouteEntities, "service": model.ServiceEntities, "consumer": model.ConsumerEntities, "plugin": model.PluginEntities,
	"keyauth_credential": model.CredentialEntities, "basicauth_credential": model.CredentialEntities,
	"hmacauth_credential": model.CredentialEntities, "oauth2_credential": model.CredentialEntities,
	"jwt_secret": model.CredentialEntities, "acl": model.CredentialEntities,
}

// blamed returns the groups that Kong's complaints name beyond doubt.
func (b *bisection) blamed(r *admin.Refusal) map[model.EntityGroup]string {
	against := map[model.EntityGroup][]admin.Complaint{}
	for _, c := range r.Complaints {
		if group, named := b.groupNamedBy(c); named {
			against[group] = append(against[group], c)
		}
	}
	causes := make(map[model.EntityGroup]string, len(against))
	for group, complaints := range against {
		causes[group] = admin.Cause(complaints, group.Secret)
	}
	return causes
}

// groupNamedBy returns the group that a complaint is about, if there can be no doubt.
func (b *bisection) groupNamedBy(c admin.Complaint) (group model.EntityGroup, named bool) {
	source, tagged := model.Tags(c.Tags).Source()
	kind, known := kindOf[c.Type]
	if !tagged || !known || c.IsDuplicate() || b.merged[c.ID] {
		return group, false
	}
	if kind == model.PluginEntities && slices.ContainsFunc(c.Errors, func(e admin.FieldError) bool { return e.Field == "consumer" }) {
		kind = model.ConsumerPluginEntities
	}
	suspects := slices.DeleteFunc(slices.Clone(b.bySource[source]), func(group model.EntityGroup) bool {
		return group.Kind != kind || group.Name != "" && group.Name != model.AnswerableRoute(c.Name)
	})
	if len(suspects) != 1 {
		return group, false
	}
	return suspects[0], true
}

// subset returns the config that has only the given groups.
func (b *bisection) subset(groups []model.EntityGroup) declarative.Config {
	included := make(map[model.EntityGroup]bool, len(groups))
	for _, group := range groups {
		included[group] = true
	}
	return b.Subset(included)
}

// bisect finds the first of the suspects that makes a config with the trusted groups invalid.
func (b *bisection) bisect(ctx context.Context, trusted, suspects []model.EntityGroup) (map[model.EntityGroup]string, error) {
	if len(suspects) == 0 {
		return nil, ErrNoCulprit
	}
	valid, invalid := 0, len(suspects) // Lengths of a prefix.
	for invalid-valid > 1 {
		middle := (valid + invalid) / 2
		switch r, err := b.probe(ctx, slices.Concat(trusted, suspects[:middle])); {
		case err != nil:
			return nil, err
		case r == nil:
			valid = middle
		default:
			invalid = middle
		}
	}
	return b.confirmCulprit(ctx, suspects[invalid-1])
}

// confirmCulprit checks that the groups before the suspect pass, and fail with it. The
// search took that for granted, and a Kong that fails at random leads it anywhere.
func (b *bisection) confirmCulprit(ctx context.Context, suspect model.EntityGroup) (map[model.EntityGroup]string, error) {
	i := slices.Index(b.groups, suspect)
	var verdict *admin.Refusal
	for attempt, probes := uint(0), uint(2); attempt < probes; attempt++ {
		// The Thue-Morse sequence has no period for a Kong that fails in turns to fall in with.
		without := bits.OnesCount(attempt) % 2
		r, err := b.probe(ctx, b.groups[:i+1-without])
		switch {
		case err != nil:
			return nil, err
		case (r == nil) != (without == 1):
			return nil, ErrNoCulprit
		case r != nil && r.Crashed:
			probes = probesOnCrash
		}
		verdict = cmp.Or(verdict, r)
	}
	// A complaint may be about another object's entity, and quote that one's Secret.
	secret := suspect.Secret || slices.ContainsFunc(verdict.Complaints, func(c admin.Complaint) bool {
		source, _ := model.Tags(c.Tags).Source()
		return source != suspect.Source || b.merged[c.ID]
	})
	return map[model.EntityGroup]string{suspect: admin.Cause(verdict.Complaints, secret)}, nil
}

// probesOnCrash is how many probes it takes to confirm a culprit on a 500, which Kong also gives for
// troubles of its own. One that does so at random passes them less than once in a million times.
const probesOnCrash = 20

// probe asks Kong whether a config of these groups is valid, and returns nil if it is.
//
// Kong has no dry run, and would serve any partial config that passes. So the probe
// has two consumers with one custom_id. From 3.4 to 3.9 Kong checks that last of
// all, and refuses it with no detail, so a blank refusal means that the rest is valid.
func (b *bisection) probe(ctx context.Context, groups []model.EntityGroup) (*admin.Refusal, error) {
	config := b.subset(groups)
	twin := "refgate-probe-" + rand.Text()
	for _, suffix := range []string{"-a", "-b"} {
		consumer := gokong.Consumer{Username: new(twin + suffix), CustomID: &twin}
		config.Consumers = append(config.Consumers, &declarative.Consumer{Consumer: consumer})
	}
	body, err := new(declarative.Encoder).Encode(config)
	if err != nil {
		return nil, err
	}
	err = b.Load(ctx, body)
	r, refused := errors.AsType[*admin.Refusal](err)
	switch {
	case err == nil:
		return nil, ErrProbeLoaded
	case !refused:
		return nil, fmt.Errorf("probing: %w", err)
	case r.IsBlank():
		return nil, nil
	default:
		return r, nil
	}
}
