package sandbox

import (
	"fmt"
	"slices"
	"strings"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Metrics is one scrape.
type Metrics struct {
	// Text is the scrape as it was served.
	Text     string
	families map[string]*dto.MetricFamily
}

// ParseMetrics parses Prometheus's text format.
func ParseMetrics(text string) (*Metrics, error) {
	parser := expfmt.NewTextParser(model.UTF8Validation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("parse metrics: %w", err)
	}
	return &Metrics{Text: text, families: families}, nil
}

// Sum adds up the series of a metric that have all the given labels, each
// written name=value. A histogram gives its number of observations. found is
// false if there is no such series.
func (m *Metrics) Sum(name string, labels ...string) (sum float64, found bool) {
	for _, series := range m.series(name, labels) {
		found = true
		sum += series.GetGauge().GetValue() + series.GetCounter().GetValue() + float64(series.GetHistogram().GetSampleCount())
	}
	return sum, found
}

// SampledAt returns the timestamp of the first series that [Metrics.Sum] would add, or the zero time.
func (m *Metrics) SampledAt(name string, labels ...string) time.Time {
	for _, series := range m.series(name, labels) {
		return time.UnixMilli(series.GetTimestampMs())
	}
	return time.Time{}
}

func (m *Metrics) series(name string, labels []string) (found []*dto.Metric) {
	for _, series := range m.families[name].GetMetric() {
		var have []string
		for _, label := range series.GetLabel() {
			have = append(have, label.GetName()+"="+label.GetValue())
		}
		if !slices.ContainsFunc(labels, func(want string) bool { return !slices.Contains(have, want) }) {
			found = append(found, series)
		}
	}
	return found
}
