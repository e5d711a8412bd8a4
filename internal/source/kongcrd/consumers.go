package kongcrd

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/memo"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/kongcrd/credentials"
	"github.com/refgate/refgate/internal/source/noeffect"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Consumers returns all consumers, oldest first, with their credentials and plugins.
func Consumers(in *source.Reader, plugins *Plugins, m *Memo) []*model.Consumer {
	all := graph.All[*kongv1.KongConsumer](in.Graph)
	consumers := make([]*model.Consumer, len(all))
	for i, obj := range all {
		consumers[i] = readConsumer(in, obj, m)
	}
	plugins.ResolveAll(func(yield func(*model.PluginRef) bool) {
		for _, c := range consumers {
			for i := range c.Plugins {
				if !yield(&c.Plugins[i]) {
					return
				}
			}
		}
	})
	return consumers
}

// ConsumersEndingWith returns all consumers with their plugins unresolved, and with the subject last, as if it were the newest.
func ConsumersEndingWith(in *source.Reader, subject *kongv1.KongConsumer) (consumers []*model.Consumer) {
	m := &Memo{}
	for _, obj := range graph.All[*kongv1.KongConsumer](in.Graph) {
		if object.IDOf(obj) != object.IDOf(subject) {
			consumers = append(consumers, readConsumer(in, obj, m))
		}
	}
	return append(consumers, readConsumer(in, subject, m))
}

// consumerPlan is all that follows from one KongConsumer alone.
type consumerPlan struct {
	spec  model.ConsumerSpec
	notes source.Notes
}

func planConsumer(obj *kongv1.KongConsumer) (p consumerPlan) {
	tags, problems := source.ParseTags(obj)
	for _, problem := range problems {
		p.notes.Advisef("%s", problem)
	}
	if len(obj.ConsumerGroups) > 0 {
		p.notes.Advisef("consumerGroups is ignored: it needs Kong Enterprise")
	}
	noeffect.Note(&p.notes, obj)
	id := kong.ConsumerIDs.For(cmp.Or(obj.Username, "\x00"+obj.CustomID))
	p.spec = model.ConsumerSpec{ID: *id, Username: obj.Username, CustomID: obj.CustomID, Tags: tags}
	return p
}

func readConsumer(in *source.Reader, obj *kongv1.KongConsumer, m *Memo) *model.Consumer {
	c := &model.Consumer{Owner: in.Owner(obj)}
	err := in.Report.Try(c.Owner, func() {
		// The plugins come first. Those meant for this consumer must not pass to everyone if the rest panics.
		c.Plugins = model.PluginRefs(c.Owner, annotations.Plugins(obj))
		plan := m.consumers.Get(obj, func() consumerPlan { return planConsumer(obj) })
		plan.notes.ReportTo(in.Report, c.Owner)
		c.ConsumerSpec = &plan.spec
		claimCredentials(in, c, obj.Credentials, m)
	})
	if err != nil {
		in.Report.Brokenf(c.Owner, "%w; the consumer is withheld", err)
		c.Withheld = true
		c.ConsumerSpec = cmp.Or(c.ConsumerSpec, &model.ConsumerSpec{Username: obj.Username, CustomID: obj.CustomID})
	}
	return c
}

// claimCredentials gives a consumer a claim for each usable credential among the Secrets that it names.
func claimCredentials(in *source.Reader, c *model.Consumer, secretNames []string, m *Memo) {
	c.Claims = make([]model.CredentialClaim, 0, len(secretNames))
	seen := make(map[string]bool, len(secretNames))
	for _, name := range secretNames {
		if seen[name] {
			continue
		}
		seen[name] = true
		held := in.Resolve(c.Owner, references.Secret(c.Owner.ID.Namespace, name))
		credential, err := readCredential(in, held, m)
		if err != nil {
			in.Report.Brokenf(c.Owner, "%w; that credential is left out", err)
			c.MayLackGroup = c.MayLackGroup || mayBeGroup(held.Object)
			continue
		}
		for _, warning := range credential.Warnings {
			in.Report.Advisef(c.Owner, "%s: %s", held.Ref, warning)
		}
		since := c.Owner.Created
		if held.Object.Created.After(since) {
			since = held.Object.Created
		}
		c.Claims = append(c.Claims, model.CredentialClaim{Credential: &credential.Credential, Secret: held.Ref, Since: since})
	}
}

// mayBeGroup reports whether an unusable Secret, which is nil if it is missing, may have been meant as an acl group.
func mayBeGroup(secret *reftrack.Object) bool {
	return secret == nil || credentials.TypeOf(secret) == "" || credentials.TypeOf(secret) == model.ACL
}

func readCredential(in *source.Reader, held reftrack.Result, m *Memo) (*credentials.Credential, error) {
	if err := source.Unavailable(held); err != nil {
		return nil, err
	}
	parsed := m.credentials.Get(held.Object, func() memo.Outcome[*credentials.Credential] {
		return memo.OutcomeOf(parseCredential(held.Object, in.Kong))
	})
	err := parsed.Err
	if err == nil {
		err = in.Groups.Admit(source.HeldGroup(model.CredentialEntities, held))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", held.Ref, err)
	}
	return parsed.Value, nil
}

func parseCredential(secret *reftrack.Object, profile kong.Profile) (*credentials.Credential, error) {
	credential, err := credentials.Parse(secret)
	if err != nil {
		return nil, err
	}
	if algorithm := credential.Algorithm; algorithm != nil && !profile.HasJWTAlgorithm(*algorithm) {
		return nil, errors.New("the key algorithm names one that Kong has only from 3.7 on")
	}
	tags, problems := source.ParseHeldTags(secret)
	credential.Tags = tags
	for _, problem := range problems {
		credential.Warnings = append(credential.Warnings, problem.String())
	}
	return credential, nil
}
