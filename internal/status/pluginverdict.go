package status

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
)

// pluginVerdict is what this install, with all of its fleets, makes of one generation of a plugin.
type pluginVerdict struct {
	generation int64
	// used is true if the plugin is in a config, or would be if it were valid.
	used bool
	// failure is empty if Kong has the plugin as written.
	failure string
}

func (p pluginVerdict) condition(conditionType string) metav1.Condition {
	var failures []string
	if p.failure != "" {
		failures = []string{p.failure}
	}
	c := programmedCondition(p.generation, failures)
	c.Type = conditionType
	return c
}

// verdictOn returns false while no Kong that is to have this generation of the plugin has been heard on it.
func (v *view) verdictOn(plugin object.Object) (verdict pluginVerdict, known bool) {
	if v.awaitsFleets {
		return verdict, false
	}
	verdict.generation = plugin.GetGeneration()
	id := object.IDOf(plugin)
	var failures []string
	behind := false
	for _, name := range v.fleets {
		report := v.reports[name]
		faults := faultsIn(report, id)
		if len(faults) == 0 && !report.Result.PluginsInConfig[id] {
			continue
		}
		if !isSettled(report) || !isAbout(report, plugin) {
			behind = true
			continue
		}
		verdict.used = true
		failures = append(failures, faults...)
	}
	if verdict.used {
		slices.Sort(failures)
		failures = slices.Compact(failures)
		verdict.failure = strings.Join(failures[:min(len(failures), maxFindings)], ". ")
		return verdict, true
	}
	if behind || !isSettled(v.main) {
		return verdict, false
	}
	return verdict, v.main.Graph.Object(id) == nil || isAbout(v.main, plugin)
}

// isAbout reports whether a fleet serves this generation of an object, or says why it does not.
func isAbout(report fleet.Report, obj object.Object) bool {
	isSame := func(other object.Object) bool {
		return other != nil && object.SameSpec(other, obj)
	}
	if isSame(report.Graph.Object(object.IDOf(obj))) {
		return true
	}
	for _, wait := range report.Graph.Waits() {
		if isSame(wait.Object) {
			return true
		}
	}
	return false
}

// faultsIn returns one fleet's messages about what is broken in an object.
func faultsIn(report fleet.Report, id object.ID) (messages []string) {
	findings := report.Result.Findings
	first, _ := slices.BinarySearchFunc(findings, id, func(f model.Finding, id object.ID) int { return f.Object.Compare(id) })
	for _, f := range findings[first:] {
		if f.Object != id {
			break
		}
		if f.Severity != model.Advice {
			messages = append(messages, f.Message)
		}
	}
	return messages
}
