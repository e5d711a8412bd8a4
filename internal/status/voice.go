package status

import (
	"cmp"
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// voice is an install's say in a list of conditions that several shards write: a vault's, or that of a policy's ancestor.
//
// No shard knows whether another uses the object, or what its Kong makes of it. So each one that uses it keeps a
// condition of its own in the list, as for plugins. Those conditions alone decide which shard writes the
// standard ones: the first by name that has a fault, or else the very first. All shards thus choose the same one.
type voice struct {
	// own is the type of this shard's condition. It is empty for an install that is no shard.
	own string
}

func voiceOf(install Install) voice {
	if !install.Shard.IsSet() {
		return voice{}
	}
	return voice{own: installConditionPrefix + install.name()}
}

// say returns the conditions of something that this install uses, given the standard ones that it would write if it were alone.
func (v voice) say(have, want []metav1.Condition, generation int64) []metav1.Condition {
	isOutdated := func(c metav1.Condition) bool { return c.ObservedGeneration != generation }
	if v.own != "" && slices.ContainsFunc(want, isOutdated) {
		return have // The other shards would drop what we say of an earlier generation, and we would say it again.
	}
	conditions := withoutEarlierVerdicts(have, generation)
	if v.own != "" {
		conditions = withOwnCondition(conditions, have, v.verdict(want, generation))
	}
	if v.own == "" || speakerOf(conditions) == v.own {
		conditions, _ = withConditions(conditions, want...)
	}
	return conditions
}

// withdraw returns the conditions of something that this install does not use, and whether another shard does.
//
// It removes only our own condition. One about an earlier generation may be that of a shard that has yet to see the edit.
func (v voice) withdraw(have []metav1.Condition) (conditions []metav1.Condition, usedByOthers bool) {
	if v.own == "" {
		return have, false
	}
	conditions = slices.Clone(have)
	meta.RemoveStatusCondition(&conditions, v.own)
	return conditions, slices.ContainsFunc(conditions, isInstallCondition)
}

// verdict sums up the standard conditions in this shard's own.
func (v voice) verdict(standard []metav1.Condition, generation int64) metav1.Condition {
	var faults []string
	for _, c := range standard {
		if c.Status != metav1.ConditionTrue {
			faults = append(faults, cmp.Or(c.Message, c.Reason))
		}
	}
	own := programmedCondition(generation, slices.Compact(faults))
	own.Type = v.own
	return own
}

// withoutEarlierVerdicts returns a copy without what shards have said of another generation. That rids it of shards that are gone.
// Only an install that uses the object may do this, since it puts its own verdict in their place.
func withoutEarlierVerdicts(conditions []metav1.Condition, generation int64) []metav1.Condition {
	return slices.DeleteFunc(slices.Clone(conditions), func(c metav1.Condition) bool {
		return isInstallCondition(c) && c.ObservedGeneration != generation
	})
}

// speakerOf returns the type of the condition of the shard that writes the standard ones.
func speakerOf(conditions []metav1.Condition) string {
	var all, failing []string
	for _, c := range conditions {
		if !isInstallCondition(c) {
			continue
		}
		all = append(all, c.Type)
		if c.Status != metav1.ConditionTrue {
			failing = append(failing, c.Type)
		}
	}
	switch {
	case len(failing) > 0:
		return slices.Min(failing)
	case len(all) > 0:
		return slices.Min(all)
	default:
		return ""
	}
}
