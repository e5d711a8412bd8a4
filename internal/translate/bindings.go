package translate

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/kong/go-kong/kong"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/pluginconfig"
)

// binding is what a plugin instance applies to. The zero value is everything.
type binding struct {
	service, route string
	consumer       *consumer
}

// slot is a place for one plugin instance on a route, service or consumer. Kong has one for each type and consumer.
type slot struct {
	consumer *consumer
	name     string
}

// instances are the filled slots of one route, service or consumer.
type instances struct {
	order  []slot
	filled map[slot]*plugin
}

// place fills a slot. If it is taken the two plugins are merged, or else the second is refused.
func (in *instances) place(at slot, p *plugin) error {
	first, taken := in.filled[at]
	switch {
	case !taken:
		if in.filled == nil {
			in.filled = map[slot]*plugin{}
		}
		in.order, in.filled[at] = append(in.order, at), p
	case first.disabled:
		in.filled[at] = p
	case p.disabled || p == first:
	default:
		merged, ok := merge(first, p)
		if !ok {
			return fmt.Errorf("%s and %s are both of type %s and cannot be merged, and Kong runs only one", first, p, p.name)
		}
		in.filled[at] = merged
	}
	return nil
}

func (p *plugin) String() string {
	if p.id == (object.ID{}) {
		return "the plugin that its own spec needs"
	}
	return p.id.String()
}

// mayBeMerged reports whether one instance of that type of plugin can hold the configs of several objects.
func mayBeMerged(pluginType string) bool {
	return pluginType == requestTransformer || pluginType == responseTransformer
}

// merge joins two transformers into one that has the identity of the first.
func merge(first, second *plugin) (*plugin, bool) {
	if !mayBeMerged(first.name) {
		return nil, false
	}
	config, ok := pluginconfig.Merge(first.config, second.config)
	merged := *first
	merged.config, merged.merged, merged.unit.Secret = config, true, first.unit.Secret || second.unit.Secret
	return &merged, ok
}

// bindOnTraffic places the named plugins of a route or service, alone or paired with their consumers.
func (t *translator) bindOnTraffic(a *attachments, subject string) (in instances, conflict error) {
	for _, g := range a.groups {
		by := a.mentions[0].by
		consumers := g.consumers
		if !g.onConsumers {
			consumers = []*consumer{nil}
		} else if g.isGuard() {
			t.advise(by, "%s is also named by a KongConsumer, so here it applies to such consumers only, and everyone else is served without it", g.plugin)
		}
		for _, c := range consumers {
			if err := in.place(slot{c, g.name}, g.plugin); err != nil {
				t.lose(&a.fault, g.plugin)
				t.report(by, "%w; %s", err, t.effectOfLosing(g.plugin, subject))
				conflict = fmt.Errorf("%s: %w", object.IDOf(by), err)
			}
		}
	}
	return in, conflict
}

// bindGenerated adds the plugins that a route's spec calls for. Kong runs only the
// most specific instance of a type, so a generated transformer takes in the one that
// it would displace, and joins those of consumer pairs, which would displace it.
func (t *translator) bindGenerated(r *route, in *instances, onService instances) error {
	if len(r.generated) == 0 {
		return nil
	}
	if err := t.refusal(t.unitOf(PluginPart, object.IDOf(r.owner), *r.entity.Name)); err != nil {
		if t.Probe {
			return nil
		}
		return err
	}
	for _, spec := range r.generated {
		p, alone := &plugin{name: spec.name, config: spec.config, tags: r.entity.Tags}, slot{name: spec.name}
		if named := in.filled[alone]; spec.yields && named != nil && !named.disabled {
			continue
		}
		if mayBeMerged(p.name) {
			t.inherit(in, alone, onService)
			for _, at := range onService.order {
				if at.name == p.name && at.consumer != nil {
					t.inherit(in, at, onService)
				}
			}
		}
		for _, at := range in.order {
			if at.name == p.name && at != alone {
				if err := in.place(at, p); err != nil {
					return err
				}
			}
		}
		if err := in.place(alone, p); err != nil {
			return err
		}
	}
	return nil
}

// inherit fills an idle slot of a route with the plugin that would run there anyway.
func (t *translator) inherit(in *instances, at slot, onService instances) {
	runs := func(p *plugin) bool { return p != nil && p.name == at.name && !p.disabled }
	if runs(in.filled[at]) {
		return
	}
	candidates := slices.Concat([]*plugin{onService.filled[at]}, t.globals)
	if i := slices.IndexFunc(candidates, runs); i >= 0 {
		_ = in.place(at, candidates[i]) // An idle slot refuses nothing.
	}
}

func (t *translator) addInstances(on binding, in instances) {
	for _, at := range in.order {
		on.consumer = at.consumer
		t.addInstance(on, in.filled[at])
	}
}

func (t *translator) addInstance(on binding, p *plugin) {
	instance := &kongconfig.Plugin{
		Plugin:     kong.Plugin{Name: &p.name, Config: p.config, Enabled: new(!p.disabled), Protocols: pointers(p.protocols), Tags: p.tags},
		Route:      on.route,
		Service:    on.service,
		FromSecret: p.unit.Secret,
		Merged:     p.merged,
	}
	var consumerName string
	if on.consumer != nil {
		instance.Consumer, consumerName = on.consumer.reference, on.consumer.name
	}
	idKey, nameKey := p.name, ""
	for _, part := range [...][2]string{{"service", on.service}, {"route", on.route}, {"consumer", consumerName}} {
		if part[1] != "" {
			idKey += ":" + part[0] + "/" + part[1]
			nameKey += "_" + part[0] + "-" + part[1]
		}
	}
	instance.ID = kongconfig.PluginIDs.For(idKey)
	if name := p.instanceName; name != "" {
		if nameKey != "" {
			sum := sha256.Sum256([]byte(nameKey))
			name += "-" + hex.EncodeToString(sum[:5])[:9]
		}
		if t.instances[name] {
			t.report(t.Snapshot.Object(p.id), "instance_name is ignored where another plugin has it already")
		} else {
			t.instances[name], instance.InstanceName = true, &name
		}
	}
	t.result.Config.Plugins = append(t.result.Config.Plugins, instance)
}
