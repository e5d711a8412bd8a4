// Package translate turns a graph into Kong config and findings. It does no I/O, and gives the same bytes for the same input.
//
// It only runs the stages in order: the sources read the graph, the model's rules decide what is served, and the renderer writes that down.
package translate

import (
	"maps"
	"slices"

	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/routing"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/source/kongcrd"
	"github.com/refgate/refgate/internal/source/noeffect"
)

// Translate builds the config for one Kong profile.
//
// If the config would be too large, objects give way until it is not: see package budget.
//
// It does not panic. An object that hits a bug fails closed and gets a finding. If no one object
// is to blame, the result's Config has an Err and cannot be encoded, so Kong keeps what it has.
func Translate(in Input) (result *Result) {
	if in.Memo == nil {
		in.Memo = &Memo{}
	}
	defer in.Memo.sweep()
	f := &fitting{in: in, report: &model.Report{}}
	var bugs model.Report
	var err error
	if panicked := bugs.Try(model.Owner{}, func() { result, err = f.fit() }); panicked != nil {
		err = panicked
	}
	if err != nil {
		result = &Result{Config: declarative.Config{Err: err}, SetAside: map[model.EntityGroup]string{}}
		maps.Copy(result.SetAside, in.Refused)
	}
	result.Flavor, result.Findings, result.Panics = in.Kong.Flavor, f.report.Findings(), append(f.report.Panics(), bugs.Panics()...)
	return result
}

// translate runs the stages up to the renderer. It returns nil as soon as the reader's meter says that there is no memory for the next.
func translate(in Input, reader *source.Reader) (*Result, *model.Model) {
	report, meter := reader.Report, reader.Meter
	rules := &model.Rules{Kong: in.Kong, Unresolved: in.Options.unresolvedPolicy(), Groups: reader.Groups, Report: report, Meter: meter}
	s := newSources(in, reader)
	fleet := in.Options.Fleet

	// What the objects ask for, on the hosts that their namespaces may have.
	owners := s.settleOwners(in)
	s.reader.Hosts = owners
	var traffic model.Traffic
	if !fleet.IsDedicated() {
		traffic = s.ingresses.Read()
		traffic.Add(s.streams.Read(traffic.Backends))
	}
	gateways := s.gateways.Read(traffic)
	if meter.IsFull() {
		return nil, nil
	}
	traffic.Add(gateways.Traffic)
	rules.UnenforcedAccess = traffic.UnenforcedAccess

	// Who wins each host, port, name and prefix.
	ownHosts, foreignHosts := owners.Uphold(traffic.Hosts, report)
	hosts, lostHosts := rules.SettleHosts(ownHosts)
	routes := rules.TrimOutlines(rules.SettleRoutes(traffic))
	vaults := rules.SettleVaults(kongcrd.Vaults(s.reader))

	// The plugins of what is left. Whether a consumer may be served depends on them.
	globals, refs := s.plugins.Globals(), model.PluginRefsOf(traffic.Backends, routes)
	s.plugins.ResolveAll(refs)
	alsoOnTraffic := slices.Concat(fleet.PluginsOnAnyTraffic(s.reader), traffic.BrokenPlugins, s.reader.PluginsOfClosed())
	use := model.NewPluginUse(refs, s.plugins.Loaded(), alsoOnTraffic, fleet.PluginsOnAnyConsumer(s.reader))

	// The consumers. Whether a plugin applies to a whole route or only to some of its consumers depends on them.
	var candidates []*model.Consumer
	if fleet.NeedsConsumers(routes, s.plugins.Loaded()) {
		candidates = kongcrd.Consumers(s.reader, s.plugins, &in.Memo.kongCRDs)
	}
	consumers := rules.SettleConsumers(candidates, use)
	rules.ChargeBindings(routes, traffic.Backends, consumers)
	if meter.IsFull() {
		return nil, nil
	}

	// Which route takes each request. Whether it is a fault to lose some depends on the plugins.
	order := routing.Order{
		Flavor: in.Kong.Flavor, ReportOnly: in.Options.KICRouteOrder, Globals: globals, Report: report, Memo: &in.Memo.patterns,
	}
	routes, reordered := order.Apply(routes)

	// Where each plugin runs, and which routes are closed.
	m := &model.Model{
		Served:    rules.Serve(routes, traffic.Backends, globals, consumers),
		Consumers: consumers.Served, Certificates: s.certificates.List(), Hosts: hosts, CAs: s.cas.List(), Vaults: vaults,
	}

	if meter.IsFull() {
		return nil, nil
	}

	kongcrd.ReportUnserved(s.reader)
	noeffect.Report(s.reader, fleet, &in.Memo.noEffect)
	reportWaits(s.reader)
	result := s.result(m)
	result.Counts.ReorderedRoutes = reordered
	result.Statuses = gateways.Conclude(append(foreignHosts, lostHosts...), report)
	result.Holds = owners.Claimed()
	if in.KeepModel {
		result.Model = m
	}
	in.Memo.groups = len(result.Groups)
	return result, m
}

func reportWaits(in *source.Reader) {
	for _, wait := range in.Graph.Waits() {
		in.Report.Brokenf(in.Owner(wait.Object), "%s", wait)
	}
}
