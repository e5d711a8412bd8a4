package diagnostics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/refgate/refgate/internal/object"
)

var cachedObjectsDesc = prometheus.NewDesc("refgate_cached_objects",
	"Objects of each kind in memory, besides referenced Secrets and ConfigMaps.", []string{"kind"}, nil)

// CacheCollector exports how many objects of each kind are cached.
type CacheCollector func() map[object.Kind]int

// Describe implements prometheus.Collector.
func (CacheCollector) Describe(descs chan<- *prometheus.Desc) { descs <- cachedObjectsDesc }

// Collect implements prometheus.Collector.
func (c CacheCollector) Collect(metrics chan<- prometheus.Metric) {
	for kind, count := range c() {
		metrics <- prometheus.MustNewConstMetric(cachedObjectsDesc, prometheus.GaugeValue, float64(count), string(kind))
	}
}
