package source

import (
	"slices"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/gatewayapi"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
)

// Fleet says which part of the graph a config is for. The zero value is all of it.
type Fleet struct {
	// Gateway, if set, is all that the fleet serves.
	Gateway object.ID
	// Except are the Gateways that the default fleet leaves to their own.
	Except []object.ID
	// Front are the Services that map the ports of listeners to Kong's.
	Front []object.ID
	// Addresses are those that flags publish for Kong, in place of a Service's.
	Addresses []string
}

// IsDedicated reports whether the fleet serves one Gateway and nothing else.
func (f Fleet) IsDedicated() bool { return f.Gateway != object.ID{} }

// Serves reports whether a Gateway belongs to the fleet.
func (f Fleet) Serves(gateway object.ID) bool {
	return gateway == f.Gateway || !f.IsDedicated() && !slices.Contains(f.Except, gateway)
}

// NeedsConsumers keeps credentials away from a Gateway's own Kongs, unless they have routes and a plugin that can use them.
func (f Fleet) NeedsConsumers(routes []*model.Route, plugins []*model.Plugin) bool {
	return !f.IsDedicated() || len(routes) > 0 && slices.ContainsFunc(plugins, (*model.Plugin).Authenticates)
}

// PluginsOnAnyTraffic returns the plugins that routes and Services name in any fleet, if there
// are several fleets. A consumer that names one of them asks for it on those routes, and must
// not get it everywhere just because the routes are served elsewhere.
func (f Fleet) PluginsOnAnyTraffic(in *Reader) (names []model.PluginName) {
	if !f.IsDedicated() && len(f.Except) == 0 || len(in.Graph.OfKinds(object.KongConsumer)) == 0 {
		return nil
	}
	for _, obj := range in.Graph.OfKinds(object.Ingress, object.TCPIngress, object.UDPIngress, object.Service) {
		names = append(names, grantedPlugins(in, obj, annotations.Plugins(obj))...)
	}
	for _, obj := range in.Graph.OfKinds(gatewayapi.RouteKinds...) {
		// The fleet that serves the route hits the same panic, and gives it the finding.
		_ = in.Report.Try(in.Owner(obj), func() {
			names = append(names, grantedPlugins(in, obj, references.Route(gatewayapi.RouteOf(obj)).Plugins)...)
		})
	}
	return names
}

// PluginsOnAnyConsumer returns the plugins that consumers name, if this is a Gateway's own fleet.
// Such a fleet may get no consumers, and what is meant for them must not then pass to everyone.
func (f Fleet) PluginsOnAnyConsumer(in *Reader) map[model.PluginName]bool {
	if !f.IsDedicated() {
		return nil
	}
	named := map[model.PluginName]bool{}
	for _, consumer := range in.Graph.OfKinds(object.KongConsumer) {
		for _, name := range grantedPlugins(in, consumer, annotations.Plugins(consumer)) {
			named[name] = true
		}
	}
	return named
}

func grantedPlugins(in *Reader, by object.Object, names []model.PluginName) []model.PluginName {
	return slices.DeleteFunc(names, func(name model.PluginName) bool { return !in.IsGranted(object.IDOf(by), references.PluginID(name)) })
}
