package survey

import (
	"maps"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// invalid is the state of an object that is there, but that its referrer cannot use.
const invalid = "invalid"

// Reference is one mention of a Secret or ConfigMap, and what became of it.
type Reference struct {
	Referrer object.ID
	Field    string
	Target   object.ID
	// State is that of package reftrack, or "invalid".
	State string
	// Reason is empty unless the reference is broken.
	Reason string
}

// Broken reports whether the referrer has to do without its target.
func (r Reference) Broken() bool { return r.Reason != "" }

// References returns every reference, by referrer.
func (s *Survey) References() (all []Reference) {
	faults := map[object.ID][]string{}
	for _, finding := range s.Findings {
		if finding.Severity != translate.Advice {
			faults[finding.Object] = append(faults[finding.Object], finding.Message)
		}
	}
	for _, referrer := range slices.SortedFunc(maps.Keys(s.declared), object.ID.Compare) {
		for _, held := range s.declared[referrer].Held {
			result, _ := s.snapshot().Resolve(referrer, held.Ref)
			r := Reference{Referrer: referrer, Field: held.Field, Target: object.IDOfRef(held.Ref), State: result.State.String()}
			if r.Reason = faultOf(held.Ref, faults[referrer]); result.State == reftrack.Present && r.Reason != "" {
				r.State = invalid
			} else if err := translate.Unavailable(result); err != nil && r.Reason == "" {
				r.Reason = err.Error()
			}
			all = append(all, r)
		}
	}
	return all
}

// faultOf picks the first of a referrer's findings that is about ref. Each names the object at fault.
func faultOf(ref reftrack.Ref, messages []string) string {
	for _, message := range messages {
		for _, end := range []string{":", " "} {
			if strings.Contains(message, ref.String()+end) {
				return message
			}
		}
	}
	return ""
}

// Filter selects references. Its zero fields match anything.
type Filter struct {
	// Namespace is that of the referrer or of the target.
	Namespace        string
	Referrer, Target object.ID
}

// Apply returns the references that match.
func (f Filter) Apply(all []Reference) []Reference {
	return slices.DeleteFunc(slices.Clone(all), func(r Reference) bool {
		inNamespace := f.Namespace == "" || f.Namespace == r.Referrer.Namespace || f.Namespace == r.Target.Namespace
		return !inNamespace || !matches(f.Referrer, r.Referrer) || !matches(f.Target, r.Target)
	})
}

func matches(pattern, id object.ID) bool {
	return (pattern.Kind == "" || pattern.Kind == id.Kind) &&
		(pattern.Namespace == "" || pattern.Namespace == id.Namespace) &&
		(pattern.Name == "" || pattern.Name == id.Name)
}
