package diagnostics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/object"
)

var backendReferencesDesc = prometheus.NewDesc("refgate_backend_references",
	"Services in use, by what is known of the Service and of its EndpointSlices.", []string{"kind", "state"}, nil)

// BackendCollector exports the state of the references to Services.
type BackendCollector func() map[object.Kind]map[cluster.HoldingState]int

// Describe implements prometheus.Collector.
func (BackendCollector) Describe(descs chan<- *prometheus.Desc) { descs <- backendReferencesDesc }

// Collect implements prometheus.Collector.
func (c BackendCollector) Collect(metrics chan<- prometheus.Metric) {
	for kind, states := range c() {
		for state, count := range states {
			labels := []string{string(kind), string(state)}
			metrics <- prometheus.MustNewConstMetric(backendReferencesDesc, prometheus.GaugeValue, float64(count), labels...)
		}
	}
}
