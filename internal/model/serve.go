package model

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
)

// Served is the routes in a config, with all that they need.
type Served struct {
	// Routes has the closed ones too.
	Routes []*Route
	// Backends are those that an open route leads to.
	Backends []*Backend
	Plugins  []PluginInstance
	// ClosedRoutes counts the closed routes, and UnguardedRoutes those that are open
	// only because of SkipUnresolved, or despite an access rule that Kong does not enforce.
	ClosedRoutes, UnguardedRoutes int
	// ClosedByNamespace and UnguardedByNamespace split those counts by the namespace of the routes' owners.
	ClosedByNamespace, UnguardedByNamespace map[string]int
}

// PluginInstance is a plugin and what it applies to. With no route, backend or consumer it is global.
type PluginInstance struct {
	Plugin *Plugin
	// Route and Backend are names. At most one is set.
	Route, Backend string
	Consumer       *Consumer
	// Name is unique among the instances, or empty.
	Name string
}

// Serve decides which routes are open, and binds each plugin. The references of the
// routes and backends must be resolved, and the global plugins be oldest first.
func (r *Rules) Serve(routes []*Route, backends []*Backend, globalPlugins []*Plugin, consumers Consumers) Served {
	b := &binder{rules: r, globals: r.settleGlobals(globalPlugins), consumers: consumers}
	onBackends := map[*Backend]binding{}
	for _, backend := range backends {
		if !backend.needsBinding() {
			continue
		}
		owner := backend.Plugins[0].By
		if err := r.Report.Try(owner, func() { onBackends[backend] = b.bindBackend(backend) }); err != nil {
			r.Report.Brokenf(owner, "%w; the routes to it are closed", err)
			backend.Close(fmt.Errorf("%s: %w", owner, err))
		}
		if !r.chargeMerges(owner, onBackends[backend].slots) {
			onBackends[backend] = binding{protection: closed}
		}
	}
	onRoutes := make([]binding, len(routes))
	anyClosed, slotsOnRoutes := false, 0
	for i, route := range routes {
		err := r.Report.Try(route.Owner, func() { onRoutes[i] = b.bindRoute(route, onBackends[route.Backend]) })
		if err != nil {
			r.Report.Brokenf(route.Owner, "route %s is closed: %w", route.Name, err)
		}
		if !r.chargeMerges(route.Owner, onRoutes[i].slots) {
			onRoutes[i] = binding{protection: closed}
		}
		route.Closed = route.Closed || err != nil || onRoutes[i].protection == closed
		anyClosed = anyClosed || route.Closed && !route.IsStream()
		slotsOnRoutes += len(onRoutes[i].order)
	}

	// A global plugin runs on closed routes too. So while there are any, one that answers by itself is put on each open route instead.
	instances := instanceList{report: r.Report, list: make([]PluginInstance, 0, len(b.globals.plugins)+slotsOnRoutes)}
	var onOpenRoutes []slot
	for _, p := range b.globals.plugins {
		if anyClosed && slices.Contains(responders, p.Type) {
			onOpenRoutes = append(onOpenRoutes, slot{pluginType: p.Type})
		} else {
			instances.add(PluginInstance{Plugin: p})
		}
	}

	served := Served{Routes: routes, ClosedByNamespace: map[string]int{}, UnguardedByNamespace: map[string]int{}}
	inUse := make(map[*Backend]bool, len(backends))
	for i, route := range routes {
		if route.Closed {
			served.ClosedRoutes++
			served.ClosedByNamespace[route.Owner.ID.Namespace]++
			instances.addAll(PluginInstance{Route: route.Name}, b.closedAnswer(route))
			continue
		}
		if onRoutes[i].protection == unguarded {
			served.UnguardedRoutes++
			served.UnguardedByNamespace[route.Owner.ID.Namespace]++
		}
		if !route.IsStream() {
			for _, at := range onOpenRoutes {
				onRoutes[i].inherit(at, b.globals.running(at, onBackends[route.Backend].slots))
			}
		}
		inUse[route.Backend] = true
		instances.addAll(PluginInstance{Route: route.Name}, onRoutes[i].slots)
	}
	for _, backend := range backends {
		if inUse[backend] {
			served.Backends = append(served.Backends, backend)
			instances.addAll(PluginInstance{Backend: backend.Name}, onBackends[backend].slots)
		}
	}
	for _, c := range consumers.Served {
		instances.addAll(PluginInstance{}, c.own)
	}
	served.Plugins = instances.list
	shareUpstreams(served.Backends)
	separatePools(served, b.globals.plugins, consumers.Served, r.Report)
	adviseOfMixedProtocols(served.Backends, r.Report)
	return served
}

// instanceList collects plugin instances, and gives each instance name to the first that asks for it.
type instanceList struct {
	report *Report
	list   []PluginInstance
	names  map[string]bool
}

// addAll adds the plugins of one route, backend or consumer.
func (l *instanceList) addAll(on PluginInstance, plugins slots) {
	for _, at := range plugins.order {
		on.Plugin, on.Consumer = plugins.filled[at], at.consumer
		l.add(on)
	}
}

func (l *instanceList) add(instance PluginInstance) {
	switch name := instance.wantedName(); {
	case name == "":
	case l.names[name]:
		l.report.Brokenf(instance.Plugin.Owner, "instance_name is ignored where another plugin has it already")
	default:
		if l.names == nil {
			l.names = map[string]bool{}
		}
		l.names[name], instance.Name = true, name
	}
	l.list = append(l.list, instance)
}

// Scope returns what the instance applies to, as pairs of Kong's word for a thing and its name. An empty name is none.
func (i PluginInstance) Scope() [3][2]string {
	consumer := ""
	if i.Consumer != nil {
		consumer = i.Consumer.name
	}
	return [...][2]string{{"service", i.Backend}, {"route", i.Route}, {"consumer", consumer}}
}

// wantedName adds a hash of the scope to the plugin's instance name, as KIC does, since one plugin may have many instances.
func (i PluginInstance) wantedName() string {
	name, scope := i.Plugin.InstanceName, ""
	if name == "" {
		return ""
	}
	for _, part := range i.Scope() {
		if part[1] != "" {
			scope += "_" + part[0] + "-" + part[1]
		}
	}
	if scope == "" {
		return name
	}
	sum := sha256.Sum256([]byte(scope))
	return name + "-" + hex.EncodeToString(sum[:5])[:9]
}
