package translate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// fault is what a route, service or consumer comes to when something that it asks for cannot be had.
type fault struct {
	closed bool
	// unguarded means served without a guard, because the operator chose that over closing.
	unguarded bool
}

// attachments are the plugins that a route, service or consumer names.
type attachments struct {
	fault
	mentions []mention
	groups   []*group // The mentions that were found usable.
}

type mention struct {
	by     object.Object
	plugin annotations.PluginName
}

// group is all who name one plugin in one namespace. If that includes consumers as
// well as routes or services, the plugin applies to their pairs and to nobody else, as in KIC.
type group struct {
	*plugin
	onTraffic bool // A route or service names it.
	// onConsumers means that a consumer names it too, even one that is not served: what
	// is meant for that consumer must not pass to everyone.
	onConsumers bool
	consumers   []*consumer // Those that are served.
}

func (a *attachments) name(by object.Object, plugins []annotations.PluginName) {
	for _, plugin := range plugins {
		a.mentions = append(a.mentions, mention{by, plugin})
	}
}

// lose records that f has to do without a plugin.
func (t *translator) lose(f *fault, p *plugin) {
	switch {
	case !p.isGuard() || t.Probe:
	case t.Options.SkipUnresolvedPlugins:
		f.unguarded = true
	default:
		f.closed = true
	}
}

// resolvePlugins finds the plugins of all routes and services, and the global ones.
func (t *translator) resolvePlugins() {
	t.resolveGlobalPlugins()
	for _, s := range t.serviceOrder {
		if err := t.resolveOnTraffic(&s.attachments, "the routes to it are"); s.closed {
			s.close(err)
		}
	}
	for _, r := range t.routes {
		_ = t.resolveOnTraffic(&r.attachments, "its routes are") // The owner has been told.
	}
}

// resolveOnTraffic finds the plugins of a route or service. It returns why the first guard is lost, if one is.
func (t *translator) resolveOnTraffic(a *attachments, subject string) (lost error) {
	for _, m := range a.mentions {
		g := t.group(m)
		if g.onTraffic = true; g.err == nil {
			if !slices.Contains(a.groups, g) {
				a.groups = append(a.groups, g)
			}
			continue
		}
		t.lose(&a.fault, g.plugin)
		t.report(m.by, "%w; %s", g.failure(), t.effectOfLosing(g.plugin, subject))
		if lost == nil && g.isGuard() {
			lost = fmt.Errorf("%s: %w", object.IDOf(m.by), g.failure())
		}
	}
	return lost
}

// failure says why the group's plugin cannot be used, for someone who names it.
func (g *group) failure() error {
	if g.id == (object.ID{}) {
		return g.err
	}
	return fmt.Errorf("%s: %w", g.id, g.err)
}

func (t *translator) group(m mention) *group {
	name := m.plugin
	target := object.ID{Kind: object.KongPlugin, Namespace: name.Namespace, Name: name.Name}
	if !t.granted(m.by, target) {
		return &group{plugin: &plugin{err: fmt.Errorf("%s is in another namespace, and no ReferenceGrant there allows its use", target)}}
	}
	if g, ok := t.groups[name]; ok {
		return g
	}
	obj := t.Snapshot.Object(target)
	if obj == nil {
		obj = t.Snapshot.Object(object.ID{Kind: object.KongClusterPlugin, Name: name.Name})
	}
	g := &group{onTraffic: t.onTraffic[name]}
	if obj != nil {
		g.plugin = t.plugin(obj)
	} else {
		g.plugin = &plugin{err: errors.New(target.String() + " does not exist, nor does a KongClusterPlugin of that name with our ingress class")}
	}
	t.groups[name] = g
	return g
}

// granted reports whether an object may use another, which takes a ReferenceGrant if that is in another namespace.
func (t *translator) granted(by object.Object, target object.ID) bool {
	return target.Namespace == by.GetNamespace() || t.Snapshot.IsGranted(object.IDOf(by), target)
}

func (t *translator) resolveGlobalPlugins() {
	byType := map[string]object.Object{}
	for _, obj := range store.All[*kongv1.KongClusterPlugin](t.Snapshot) {
		if !annotations.IsGlobal(obj) {
			continue
		}
		p := t.plugin(obj)
		other, taken := byType[p.name]
		switch {
		case taken && !p.disabled:
			t.report(obj, "it is not applied globally: Kong takes one global %s, and that is %s", p.name, rival(other, obj))
		case taken:
		case p.err != nil:
			t.lose(&t.globalFault, p)
			if p.runsOnStreams() {
				t.lose(&t.streamFault, p)
			}
		default:
			// An enabled plugin takes the place of a disabled one.
			t.globals = append(slices.DeleteFunc(t.globals, func(g *plugin) bool { return g.name == p.name }), p)
			if !p.disabled {
				byType[p.name] = obj
			}
		}
	}
}

// denyListInUse reports whether some consumers are kept out by the groups that they are in.
func (t *translator) denyListInUse() bool {
	for _, p := range t.plugins {
		if deny, _ := p.config["deny"].([]any); p.name == "acl" && !p.disabled && len(deny) > 0 {
			return true
		}
	}
	return false
}
