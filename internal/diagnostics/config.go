package diagnostics

import (
	"maps"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/pkg/reftrack"
)

var configGauges = []struct {
	desc  *prometheus.Desc
	value func(fleet.Report) int
}{
	{
		prometheus.NewDesc("refgate_closed_routes",
			"Routes that answer with an error because something that they ask for cannot be had.", nil, nil),
		func(r fleet.Report) int { return r.Result.Counts.ClosedRoutes },
	},
	{
		prometheus.NewDesc("refgate_unguarded_routes",
			"Routes served without a plugin because of --unresolved-plugin=skip, or with an access rule for ingress-nginx.", nil, nil),
		func(r fleet.Report) int { return r.Result.Counts.UnguardedRoutes },
	},
	{
		prometheus.NewDesc("refgate_reordered_routes",
			"Routes that KIC's order is wrong for. At 0, both values of --route-order give the same config.", nil, nil),
		func(r fleet.Report) int { return r.Result.Counts.ReorderedRoutes },
	},
	{
		prometheus.NewDesc("refgate_retained_versions",
			"Key pairs, plugins and oversized objects served from a last good version, which a restart loses.", nil, nil),
		func(r fleet.Report) int { return r.Result.Counts.RetainedVersions },
	},
	{
		prometheus.NewDesc("refgate_isolated_objects", "Objects set aside, in whole or part, because Kong refused them.", nil, nil),
		func(r fleet.Report) int { return r.SetAside },
	},
	{
		prometheus.NewDesc("refgate_ca_objects", "CA certificates in the config.", nil, nil),
		func(r fleet.Report) int { return len(r.Result.Config.CACertificates) },
	},
}

var expiryDesc = prometheus.NewDesc("refgate_certificate_expiry_timestamp_seconds",
	"When a certificate or CA in the config expires, by the object that holds it.", []string{"kind", "namespace", "name"}, nil)

// ConfigCollector exports the state of the fleets' configs, summed over the fleets. The zero value is ready to use.
type ConfigCollector struct {
	mu      sync.Mutex
	reports map[string]fleet.Report
}

// Report takes the latest state of a fleet.
func (c *ConfigCollector) Report(r fleet.Report) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.reports == nil {
		c.reports = map[string]fleet.Report{}
	}
	c.reports[r.Fleet] = r
}

// Describe implements prometheus.Collector.
func (*ConfigCollector) Describe(descs chan<- *prometheus.Desc) {
	for _, gauge := range configGauges {
		descs <- gauge.desc
	}
	descs <- expiryDesc
	descs <- findingsDesc
	descs <- problemsDesc
}

// Collect implements prometheus.Collector.
func (c *ConfigCollector) Collect(metrics chan<- prometheus.Metric) {
	c.mu.Lock()
	reports := maps.Clone(c.reports)
	c.mu.Unlock()
	for _, gauge := range configGauges {
		sum := 0
		for _, r := range reports {
			sum += gauge.value(r)
		}
		metrics <- prometheus.MustNewConstMetric(gauge.desc, prometheus.GaugeValue, float64(sum))
	}
	countFindings(reports).collect(findingsDesc, metrics)
	countProblems(reports).collect(problemsDesc, metrics)
	expiries := map[reftrack.Ref]time.Time{}
	for _, r := range reports {
		maps.Copy(expiries, r.Result.Expiries)
	}
	for ref, at := range expiries {
		metrics <- prometheus.MustNewConstMetric(expiryDesc, prometheus.GaugeValue, float64(at.Unix()),
			string(ref.Kind), ref.Namespace, ref.Name)
	}
}
