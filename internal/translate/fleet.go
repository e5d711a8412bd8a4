package translate

import (
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// Fleet says which part of the store a config is for. The zero value is all of it.
type Fleet struct {
	// Gateway, if set, is all that the fleet serves.
	Gateway object.ID
	// Except are the Gateways that the default fleet leaves to their own.
	Except []object.ID
	// Front are the Services that map the ports of listeners to Kong's.
	Front []object.ID
}

func (f Fleet) isDedicated() bool { return f.Gateway != object.ID{} }

func (f Fleet) serves(gateway object.ID) bool {
	return gateway == f.Gateway || !f.isDedicated() && !slices.Contains(f.Except, gateway)
}

// authenticators are the bundled plugins that look up a consumer.
var authenticators = []string{"basic-auth", "hmac-auth", "jwt", "key-auth", "ldap-auth", "oauth2", "session"}

// needsConsumers keeps credentials away from a Gateway's own Kongs unless they can use them.
func (t *translator) needsConsumers() bool {
	if !t.Options.Fleet.isDedicated() {
		return true
	}
	for _, p := range t.plugins {
		if p.authenticates() {
			return len(t.routes) > 0
		}
	}
	return false
}

// keepPluginsPaired marks the plugins that consumers name too. A Gateway's own fleet
// may get no consumers, and what is meant for them must not then pass to everyone.
func (t *translator) keepPluginsPaired() {
	if !t.Options.Fleet.isDedicated() {
		return
	}
	paired := map[annotations.PluginName]bool{}
	for _, consumer := range t.Snapshot.OfKinds(object.KongConsumer) {
		for _, name := range annotations.Plugins(consumer) {
			paired[name] = paired[name] || t.granted(consumer, object.ID{Kind: object.KongPlugin, Namespace: name.Namespace, Name: name.Name})
		}
	}
	var mentions []mention
	for _, r := range t.routes {
		mentions = append(mentions, r.mentions...)
	}
	for _, s := range t.serviceOrder {
		mentions = append(mentions, s.mentions...)
	}
	for _, s := range t.streams {
		for _, name := range s.plugins {
			mentions = append(mentions, mention{s.owner, name})
		}
	}
	for _, m := range slices.DeleteFunc(mentions, func(m mention) bool { return !paired[m.plugin] }) {
		if g := t.group(m); g.err == nil && !slices.Contains(consumerless, g.name) {
			onConsumer := g.unit
			onConsumer.Part = ConsumerPluginPart
			g.onConsumers = t.refusal(onConsumer) == nil
		}
	}
}

// pluginsOnTraffic returns the plugins that routes and Services name in any fleet, if
// there are several. A consumer that names one of them asks for it on those routes,
// and must not get it everywhere just because the routes are served elsewhere.
func (t *translator) pluginsOnTraffic() map[annotations.PluginName]bool {
	if fleet := t.Options.Fleet; !fleet.isDedicated() && len(fleet.Except) == 0 || len(t.Snapshot.OfKinds(object.KongConsumer)) == 0 {
		return nil
	}
	named := map[annotations.PluginName]bool{}
	add := func(by object.Object, plugins []annotations.PluginName) {
		for _, name := range plugins {
			if t.granted(by, object.ID{Kind: object.KongPlugin, Namespace: name.Namespace, Name: name.Name}) {
				named[name] = true
			}
		}
	}
	for _, obj := range t.Snapshot.OfKinds(object.Ingress, object.TCPIngress, object.UDPIngress, object.Service) {
		add(obj, annotations.Plugins(obj))
	}
	for _, obj := range t.Snapshot.OfKinds(gatewayapi.RouteKinds...) {
		add(obj, references.Route(gatewayapi.RouteOf(obj)).Plugins)
	}
	return named
}
