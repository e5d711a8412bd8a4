package main

import (
	"context"

	"github.com/refgate/refgate/test/bench/report"
)

// appRow is a row whose cluster has so many apps. Neighbouring rows share it, and so have to be in order of size.
func appRow(name, what string, apps int) row {
	return row{
		name: name, title: count(apps) + " apps, " + what, cluster: "apps", withoutStatus: true,
		without: map[report.Controller]string{report.Traefik: "it has no Kong plugins"},
		load:    func(ctx context.Context, s *site) error { return s.addApps(ctx, apps) },
	}
}

// endpointRow has the time from an endpoint's change to the traffic, of which Kong's reload is most.
func endpointRow(name string, apps int, limit float64) row {
	r := appRow(name, "one endpoint changes", apps)
	r.needsKong = true
	r.exercise = func(ctx context.Context, t *trial) error { return t.timeEndpointChanges(ctx) }
	r.metrics = []report.Metric{report.EndpointChange, report.ConfigSize}
	r.targets = []report.Target{{Metric: report.EndpointChange, Limit: limit}, ofKIC(report.EndpointChange, 1)}
	return r
}

func endpointChurnRow(name string, apps int) row {
	r := appRow(name, "2 endpoint changes a second", apps)
	r.needsKong = true
	r.exercise = func(ctx context.Context, t *trial) error { return t.churnEndpoints(ctx) }
	r.metrics = []report.Metric{report.KongCPU, report.Pushes, report.ConfigSize}
	r.targets = []report.Target{ofKIC(report.KongCPU, 1)}
	return r
}

func shardsRow(apps int) row {
	r := appRow("shards", "100 edits of Ingresses a second, unsharded and in four shards", apps)
	r.without[report.KIC], r.without[report.Baseline] = "it has no shards", "it may have no shards"
	r.exercise = func(ctx context.Context, t *trial) error { return t.churnBesideShards(ctx, apps) }
	r.metrics = []report.Metric{report.ChurnBytes, report.ShardBytes, report.ChurnRate}
	r.targets = []report.Target{{Metric: report.ShardBytes, Base: &report.Base{Metric: report.ChurnBytes, Factor: 1.2}}}
	return r
}

// roomyAppsRow gives Go the limit that the controller takes from a container of 256 MiB.
func roomyAppsRow(apps int) row {
	r := manyAppsRow(apps)
	r.name, r.title = "apps-256mi", count(apps)+" apps, with a memory limit of 256 MiB"
	r.overlay, r.refgateEnv = "", []string{"GOMEMLIMIT=212MiB"}
	r.targets = []report.Target{{Metric: report.PeakRSS, Limit: 256 << 20}, {Metric: report.ChangeCPU, Limit: 0.1}}
	return r
}

func manyAppsRow(apps int) row {
	r := appRow("apps", "with the settings of config/controller", apps)
	r.overlay = "controller"
	r.exercise = func(ctx context.Context, t *trial) error { return t.timeEndpointChanges(ctx) }
	r.metrics = []report.Metric{
		report.PeakAnonymous, report.PeakRSS, report.Start, report.EndpointChange, report.ChangeCPU, report.ConfigSize,
	}
	r.targets = []report.Target{{Metric: report.PeakAnonymous, Limit: 128 << 20}, {Metric: report.ChangeCPU, Limit: 0.1}}
	return r
}
