package model

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/refgate/refgate/internal/kong/pluginconfig"
)

// binder works out which plugins run on a route or backend, and whether it may be served.
type binder struct {
	rules     *Rules
	globals   globals
	consumers Consumers
	// lastSized are the generated plugins of the last route that had any, and sizes those of their configs.
	lastSized []GeneratedPlugin
	sizes     []int
}

// binding is the plugins of a route or backend, and the state that the missing ones leave it in.
type binding struct {
	slots
	protection protection
}

// The subjects of the findings about a lost plugin.
const (
	routesOfOwner   = "its routes are"
	routesToBackend = "the routes to it are"
)

// bindBackend also closes a backend that has lost a guard.
func (b *binder) bindBackend(backend *Backend) binding {
	bound, cause := b.bindNamed(backend.Plugins, routesToBackend)
	if bound.protection == closed {
		backend.Close(cause)
	}
	return bound
}

// bindRoute returns a route's plugins. Its state is the worst of its own, its backend's and that of the global plugins.
func (b *binder) bindRoute(route *Route, onBackend binding) binding {
	report := b.rules.Report
	bound, _ := b.bindNamed(route.Plugins, routesOfOwner)
	if err := b.bindGenerated(route, &bound.slots, onBackend.slots); err != nil {
		bound.protection = closed
		report.Brokenf(route.Owner, "route %s is closed: %w", route.Name, err)
	}
	b.adviseOfDisplacement(route, bound.slots, onBackend.slots)
	b.adviseOfIgnoredPath(route, bound.slots, onBackend.slots)

	bound.protection = max(bound.protection, onBackend.protection)
	if route.IsStream() {
		bound.protection = max(bound.protection, b.globals.streams, b.checkStreamPlugins(route))
	} else {
		bound.protection = max(bound.protection, b.globals.requests)
	}
	if b.rules.UnenforcedAccess[route.Owner.ID] {
		bound.protection = max(bound.protection, unguarded)
	}
	if route.Backend != nil && route.Backend.Closed != nil {
		bound.protection = closed
		report.Brokenf(route.Owner, "%w; the routes to it are closed", route.Backend.Closed)
	}
	return bound
}

// bindNamed places the plugins that a route or backend names, alone or paired with their consumers.
// It gives a finding for each that is lost, and returns one of them as the cause, for a third party.
func (b *binder) bindNamed(refs []PluginRef, subject string) (bound binding, cause error) {
	lose := func(by Owner, p *Plugin, err error) {
		bound.protection = max(bound.protection, b.rules.without(p))
		b.rules.Report.Brokenf(by, "%w; %s", err, b.rules.Unresolved.Effect(p, subject))
		if cause == nil && p.IsGuard() {
			cause = fmt.Errorf("%s: %w", by, err)
		}
	}
	for _, ref := range refs {
		if err := ref.Plugin.Failure(); err != nil {
			lose(ref.By, ref.Plugin, err)
		}
	}
	for i, ref := range refs {
		p, by := ref.Plugin, refs[0].By
		isRepeat := slices.ContainsFunc(refs[:i], func(earlier PluginRef) bool { return earlier.Plugin == p && earlier.Name == ref.Name })
		if p.Err != nil || isRepeat {
			continue
		}
		consumers, paired := b.consumers.pairs[ref.Name]
		if !paired {
			consumers = []*Consumer{nil}
		} else if p.IsGuard() {
			b.rules.Report.Advisef(by, "%s is also named by a KongConsumer, so here it applies to such consumers only, "+
				"and everyone else is served without it", p)
		}
		for _, c := range consumers {
			if err := bound.place(slot{c, p.Type}, p); err != nil {
				lose(by, p, err)
			}
		}
	}
	return bound, cause
}

// bindGenerated adds the plugins that a route's spec calls for.
//
// Kong runs only the most specific plugin of a type. So a generated transformer takes in the one
// that it would displace, and is merged into those of consumer pairs, which would displace it.
func (b *binder) bindGenerated(route *Route, onRoute *slots, onBackend slots) error {
	if len(route.Generated) == 0 {
		return nil
	}
	if err := b.rules.Groups.Admit(route.Owner.Group(PluginEntities, route.WholeName())); err != nil {
		if b.rules.Groups.IsProbe() {
			return nil
		}
		return err
	}
	sizes := b.configSizes(route.Generated)
	for i, generated := range route.Generated {
		p, forEveryone := generated.on(route, sizes[i]), slot{pluginType: generated.Type}
		if generated.Yields && onRoute.filled[forEveryone].runsAs(p.Type) {
			continue
		}
		if mayBeMerged(p.Type) {
			onRoute.inherit(forEveryone, b.globals.running(forEveryone, onBackend))
			for _, at := range onBackend.order {
				if at.pluginType == p.Type && at.consumer != nil {
					onRoute.inherit(at, b.globals.running(at, onBackend))
				}
			}
		}
		for _, at := range onRoute.order {
			if at.pluginType == p.Type && at.consumer != nil {
				if err := onRoute.place(at, p); err != nil {
					return err
				}
			}
		}
		if err := onRoute.place(forEveryone, p); err != nil {
			return err
		}
	}
	return nil
}

// configSizes reads the configs of some generated plugins once for all the routes in a row that share them, which may be thousands.
func (b *binder) configSizes(generated []GeneratedPlugin) []int {
	if len(b.lastSized) == len(generated) && &b.lastSized[0] == &generated[0] {
		return b.sizes
	}
	sizes := make([]int, len(generated))
	for i, g := range generated {
		sizes[i] = pluginconfig.Size(g.Config)
	}
	b.lastSized, b.sizes = generated, sizes
	return sizes
}

// checkStreamPlugins treats a plugin as lost if a stream route names it and Kong would pass over it.
func (b *binder) checkStreamPlugins(route *Route) (state protection) {
	for _, ref := range route.Plugins {
		if p := ref.Plugin; p.Err == nil && !p.Disabled && !p.runsOnStreams() {
			state = max(state, b.rules.without(p))
			b.rules.Report.Brokenf(route.Owner, "%s runs on HTTP only, unless its protocols include tcp, tls or udp; %s",
				p, b.rules.Unresolved.Effect(p, routesOfOwner))
		}
	}
	return state
}

// closedAnswer returns the only plugins that a closed route has. It keeps none of its
// own, because request-termination runs last, after any plugin that answers by itself.
func (b *binder) closedAnswer(route *Route) (answer slots) {
	// Without a service, Kong hangs up on a stream and answers 503 to a request. It would refuse a plugin that it does not have.
	if route.IsStream() || route.Outline != NoOutline || !b.rules.Kong.HasPlugin(RequestTermination) {
		return answer
	}
	status := route.ClosedStatus
	if status == 0 {
		status = http.StatusServiceUnavailable
	}
	message := http.StatusText(status) + ": this route is closed until its configuration is repaired"
	for _, generated := range FixedAnswer(b.rules.Kong, status, GRPCUnavailable, message) {
		at := slot{pluginType: generated.Type}
		if mayBeMerged(generated.Type) { // The global one runs on other closed routes, and this one would displace it.
			answer.inherit(at, b.globals.running(at, slots{}))
		}
		// If the global one cannot be merged, it runs alone, and only the gRPC code is lost.
		_ = answer.place(at, generated.on(route, pluginconfig.Size(generated.Config)))
	}
	return answer
}
