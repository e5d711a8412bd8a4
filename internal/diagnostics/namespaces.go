package diagnostics

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

var (
	findingsDesc = prometheus.NewDesc("refgate_findings",
		"Current findings, by the namespace of their object.", []string{"namespace", "severity"}, nil)
	problemsDesc = prometheus.NewDesc("refgate_namespace_problems",
		"Closed and unguarded routes, retained versions, and isolated and oversized objects, by namespace.",
		[]string{"namespace", "problem"}, nil)
)

// namespaceCounts are the series of a metric that has a namespace and one more label. A count of zero has no series.
type namespaceCounts map[namespaceSeries]int

type namespaceSeries struct{ namespace, label string }

func (c namespaceCounts) collect(desc *prometheus.Desc, metrics chan<- prometheus.Metric) {
	for series, count := range c {
		metrics <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(count), series.namespace, series.label)
	}
}

// countFindings counts a finding that several fleets have once, as it has one Event.
func countFindings(reports map[string]fleet.Report) namespaceCounts {
	counts, seen := namespaceCounts{}, map[model.Finding]bool{}
	for _, r := range reports {
		for _, f := range r.Result.Findings {
			if !seen[f] {
				seen[f] = true
				counts[namespaceSeries{f.Object.Namespace, f.Severity.String()}]++
			}
		}
	}
	return counts
}

// countProblems sums over the fleets, so that each problem adds up to its gauge among configGauges.
func countProblems(reports map[string]fleet.Report) namespaceCounts {
	counts := namespaceCounts{}
	for _, r := range reports {
		for namespace, closed := range r.Result.ClosedByNamespace {
			counts[namespaceSeries{namespace, "closed_routes"}] += closed
		}
		for namespace, unguarded := range r.Result.UnguardedByNamespace {
			counts[namespaceSeries{namespace, "unguarded_routes"}] += unguarded
		}
		for id := range r.Result.Retained {
			counts[namespaceSeries{id.Namespace, "retained_versions"}]++
		}
		for namespace, objects := range r.Result.OverBudget {
			counts[namespaceSeries{namespace, "over_budget_objects"}] += objects
		}
		isolated := map[object.ID]bool{}
		for group := range r.Result.SetAside {
			isolated[group.Source] = true
		}
		for id := range isolated {
			counts[namespaceSeries{id.Namespace, "isolated_objects"}]++
		}
	}
	return counts
}
