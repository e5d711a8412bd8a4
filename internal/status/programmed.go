package status

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/internal/object"
	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	kongv1alpha1 "github.com/refgate/refgate/pkg/apis/configuration/v1alpha1"
)

const conditionProgrammed = "Programmed"

func consumerStatus(v *view, obj object.Object) object.Object {
	consumer, _ := obj.(*kongv1.KongConsumer)
	applied := v.applied(consumer)
	if applied == nil {
		return nil
	}
	conditions, changed := withConditions(consumer.Status.Conditions, v.programmed(applied))
	if !changed {
		return nil
	}
	updated := *consumer
	updated.Status.Conditions = conditions
	return &updated
}

func vaultStatus(v *view, obj object.Object) object.Object {
	vault, _ := obj.(*kongv1alpha1.KongVault)
	applied := v.applied(vault)
	if applied == nil {
		return nil
	}
	conditions := v.voice.say(vault.Status.Conditions, []metav1.Condition{v.programmed(applied)}, vault.Generation)
	if equality.Semantic.DeepEqual(conditions, vault.Status.Conditions) {
		return nil
	}
	updated := *vault
	updated.Status.Conditions = conditions
	return &updated
}

// programmed returns the Programmed condition of an object that is in the applied snapshot.
func (v *view) programmed(applied object.Object) metav1.Condition {
	return programmedCondition(applied.GetGeneration(), v.faults(object.IDOf(applied)))
}

// programmedCondition is true unless there are faults.
func programmedCondition(generation int64, faults []string) metav1.Condition {
	c := metav1.Condition{
		Type:               conditionProgrammed,
		Status:             metav1.ConditionTrue,
		Reason:             "Programmed",
		Message:            "Kong has this object as written.",
		ObservedGeneration: generation,
	}
	if len(faults) > 0 {
		c.Status, c.Reason, c.Message = metav1.ConditionFalse, "Invalid", shorten(strings.Join(faults, ". "), 8192)
	}
	return c
}

// withConditions returns a copy of the list with the wanted conditions set, and whether that changed anything.
func withConditions(list []metav1.Condition, wanted ...metav1.Condition) (updated []metav1.Condition, changed bool) {
	updated = slices.Clone(list)
	for _, c := range wanted {
		changed = meta.SetStatusCondition(&updated, c) || changed
	}
	return updated, changed
}

func shorten(message string, limit int) string {
	if len(message) <= limit {
		return message
	}
	return strings.ToValidUTF8(message[:limit-3], "") + "..."
}
