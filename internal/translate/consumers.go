package translate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// consumer is a KongConsumer on its way into the config.
type consumer struct {
	fault
	owner *kongv1.KongConsumer
	plan  *consumerPlan
	won   []wonCredential
	// name goes into the IDs of its plugins, and reference is how they point to it.
	name, reference string
	own             instances // The plugins that no route or service names as well.
	paired          []*group
}

func (t *translator) addConsumers() {
	owners := store.All[*kongv1.KongConsumer](t.Snapshot)
	denyList := t.denyListInUse()
	names := consumerNames{usernames: make(map[string]object.Object, len(owners)), customIDs: map[string]object.Object{}}
	claims := make([]credentialClaim, 0, len(owners))
	for _, owner := range owners {
		offered, mayLackGroup := t.readCredentials(owner)
		c, err := t.newConsumer(owner, names)
		if err != nil {
			t.report(owner, "%w; the consumer is left out", err)
			c = &consumer{owner: owner, fault: fault{closed: true}}
		}
		if t.bindConsumer(c); err == nil && mayLackGroup && denyList {
			t.report(owner, "the consumer is withheld: a credential that cannot be had may be an acl group, and a deny list is in use")
			c.closed = true
		}
		if c.closed { // It keeps its names, so that nobody can take them over meanwhile.
			continue
		}
		for _, g := range c.paired {
			g.consumers = append(g.consumers, c)
		}
		for _, claim := range offered {
			claim.consumer = c
			claims = append(claims, claim)
		}
		t.consumers = append(t.consumers, c)
	}
	t.settleCredentials(claims)
	for _, c := range t.consumers {
		t.result.Config.Consumers = append(t.result.Config.Consumers, c.plan.with(c.won))
		// One's custom_id may be another's username, and their plugins must not get the same IDs.
		if c.owner.Username == "" && names.usernames[c.name] != nil {
			c.name = c.reference
		}
	}
}

// consumerPlan is what follows from one KongConsumer alone.
type consumerPlan struct {
	entity   *kongconfig.Consumer
	has      []wonCredential // Those in entity.
	problems []annotations.Problem
}

// with returns the entity with those credentials. While they stay the same, so
// does its address, which spares the encoder its work.
func (p *consumerPlan) with(won []wonCredential) *kongconfig.Consumer {
	if !slices.Equal(p.has, won) {
		p.entity, p.has = &kongconfig.Consumer{Consumer: p.entity.Consumer}, won
		for _, c := range won {
			c.AddTo(p.entity, optional(c.id), c.tags)
		}
	}
	return p.entity
}

// consumerNames records who has each name that Kong wants to be unique.
type consumerNames struct {
	usernames, customIDs map[string]object.Object
}

func (t *translator) newConsumer(owner *kongv1.KongConsumer, names consumerNames) (*consumer, error) {
	plan := t.Memo.consumers.get(owner, func() *consumerPlan {
		tags, problems := tagsFor(object.IDOf(owner), owner.UID, owner.Annotations)
		return &consumerPlan{problems: problems, entity: &kongconfig.Consumer{Consumer: kong.Consumer{
			ID:       kongconfig.ConsumerIDs.For(cmp.Or(owner.Username, "\x00"+owner.CustomID)),
			Username: optional(owner.Username),
			CustomID: optional(owner.CustomID),
			Tags:     tags,
		}}}
	})
	for _, problem := range plan.problems {
		t.advise(owner, "%s", problem)
	}
	c := &consumer{owner: owner, plan: plan, name: owner.Username, reference: owner.Username}
	if owner.Username == "" {
		// Kong looks a reference up among the usernames first, so this one is claimed as a username too.
		c.name, c.reference = owner.CustomID, *plan.entity.ID
	}
	if c.name == "" {
		return nil, errors.New("it has neither a username nor a custom_id")
	}
	if other, taken := names.customIDs[owner.CustomID]; taken {
		return nil, fmt.Errorf("its custom_id is already that of %s", rival(other, owner))
	}
	if other, taken := names.usernames[c.reference]; taken {
		return nil, fmt.Errorf("its username is already that of %s", rival(other, owner))
	}
	if names.usernames[c.reference] = owner; owner.CustomID != "" {
		names.customIDs[owner.CustomID] = owner
	}
	if len(owner.ConsumerGroups) > 0 {
		t.advise(owner, "consumerGroups is ignored: it needs Kong Enterprise")
	}
	return c, t.refusal(t.unitOf(ConsumerPart, object.IDOf(owner), ""))
}

// bindConsumer finds the plugins that a consumer names. A consumer that has to do
// without a guard of its own is withheld, since it could use any route without it.
func (t *translator) bindConsumer(c *consumer) {
	for _, name := range annotations.Plugins(c.owner) {
		g := t.group(mention{c.owner, name})
		if slices.Contains(consumerless, g.name) {
			t.report(c.owner, "%s is ignored here: Kong cannot bind a plugin of type %s to a consumer", g.plugin, g.name)
			continue
		}
		var err error
		if g.err != nil {
			err = g.failure()
		} else {
			unit := g.unit
			unit.Part = ConsumerPluginPart
			if err = t.refusal(unit); err != nil {
				err = fmt.Errorf("%s on a consumer is %w", g.plugin, err)
			}
		}
		switch {
		case err == nil && g.onTraffic:
			c.paired, g.onConsumers = append(c.paired, g), true
		case err == nil:
			err = c.own.place(slot{c, g.name}, g.plugin)
		}
		switch {
		case err == nil:
		case g.onTraffic: // Its routes are closed, or have the plugin for everyone.
			t.report(c.owner, "%w", err)
		default:
			effect := "the consumer is served without it"
			if t.lose(&c.fault, g.plugin); c.closed {
				effect = "the consumer is withheld"
			}
			t.report(c.owner, "%w; %s", err, effect)
		}
	}
}
