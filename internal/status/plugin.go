package status

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
)

// Several installs may use one plugin, and it may work in only some of their Kongs. If each wrote its own
// verdict into Programmed, they would undo each other's writes for ever. So each install that uses the plugin
// keeps a condition of its own, and Programmed follows from those alone: whoever computes it gets the same.
const (
	installConditionPrefix = "refgate/"
	// maxPluginConditions is the limit in the CRDs, which are KIC's as well.
	maxPluginConditions = 8
)

func pluginStatus(v *view, obj object.Object) object.Object {
	plugin, _ := obj.(*kongv1.KongPlugin)
	conditions, changed := v.pluginConditions(plugin, plugin.Status.Conditions)
	if !changed {
		return nil
	}
	updated := *plugin
	updated.Status.Conditions = conditions
	return &updated
}

func clusterPluginStatus(v *view, obj object.Object) object.Object {
	plugin, _ := obj.(*kongv1.KongClusterPlugin)
	conditions, changed := v.pluginConditions(plugin, plugin.Status.Conditions)
	if !changed {
		return nil
	}
	updated := *plugin
	updated.Status.Conditions = conditions
	return &updated
}

// pluginConditions returns the conditions that a plugin should have, and whether to write them.
func (v *view) pluginConditions(plugin object.Object, have []metav1.Condition) ([]metav1.Condition, bool) {
	verdict, known := v.verdictOn(plugin)
	if !known {
		return nil, false
	}
	own := installConditionPrefix + v.installName
	if v.applied(plugin) == nil && !verdict.used && meta.FindStatusCondition(have, own) == nil {
		return nil, false // It is of another class.
	}

	var conditions []metav1.Condition
	if verdict.used {
		conditions = withoutEarlierVerdicts(have, verdict.generation)
		conditions = withOwnCondition(conditions, have, verdict.condition(own))
	} else {
		// A condition about an earlier generation stays: its install may have yet to see the edit.
		conditions = slices.Clone(have)
		meta.RemoveStatusCondition(&conditions, own)
	}
	meta.SetStatusCondition(&conditions, summarize(conditions, verdict.generation))
	if len(conditions) > maxPluginConditions || equality.Semantic.DeepEqual(conditions, have) {
		return nil, false
	}
	return conditions, v.pluginWrites.allows(plugin, verdict)
}

func isInstallCondition(c metav1.Condition) bool {
	return strings.HasPrefix(c.Type, installConditionPrefix)
}

// withOwnCondition sets our condition, if there is room beside Programmed. A failure takes
// the place of another install's success, so that a full list never hides one.
func withOwnCondition(conditions, before []metav1.Condition, own metav1.Condition) []metav1.Condition {
	if earlier := meta.FindStatusCondition(before, own.Type); earlier != nil && earlier.Status == own.Status {
		own.LastTransitionTime = earlier.LastTransitionTime
	}
	others := 0
	for _, c := range conditions {
		if c.Type != conditionProgrammed && c.Type != own.Type {
			others++
		}
	}
	if others+2 > maxPluginConditions {
		success := slices.IndexFunc(conditions, func(c metav1.Condition) bool {
			return isInstallCondition(c) && c.Status == metav1.ConditionTrue
		})
		if own.Status == metav1.ConditionTrue || success < 0 {
			return conditions
		}
		conditions = slices.Delete(conditions, success, success+1)
	}
	meta.SetStatusCondition(&conditions, own)
	return conditions
}

// summarize returns the Programmed condition that follows from those of the installs.
// It is about the generation that they are about, which may be earlier than the given one.
func summarize(conditions []metav1.Condition, generation int64) metav1.Condition {
	var failures []string
	users := 0
	for _, c := range conditions {
		if !isInstallCondition(c) {
			continue
		}
		users++
		generation = min(generation, c.ObservedGeneration)
		if c.Status != metav1.ConditionTrue {
			failures = append(failures, strings.TrimPrefix(c.Type, installConditionPrefix)+": "+c.Message)
		}
	}
	if users > 0 {
		return programmedCondition(generation, failures)
	}
	return metav1.Condition{
		Type:               conditionProgrammed,
		Status:             metav1.ConditionUnknown,
		Reason:             "NotInUse",
		Message:            "No route, Service or consumer that Refgate serves has this plugin.",
		ObservedGeneration: generation,
	}
}
