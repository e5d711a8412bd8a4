package sandbox

import (
	"fmt"
	"slices"
	"strings"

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
	for _, series := range m.families[name].GetMetric() {
		var have []string
		for _, label := range series.GetLabel() {
			have = append(have, label.GetName()+"="+label.GetValue())
		}
		if slices.ContainsFunc(labels, func(want string) bool { return !slices.Contains(have, want) }) {
			continue
		}
		found = true
		sum += series.GetGauge().GetValue() + series.GetCounter().GetValue() + float64(series.GetHistogram().GetSampleCount())
	}
	return sum, found
}
