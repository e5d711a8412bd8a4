package inspect

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/pkg/reftrack"
)

// The states that a reference can have besides those of package reftrack.
const (
	// invalid means that the target is there, but its referrer cannot use it.
	invalid = "invalid"
	// notGranted means that the target is in another namespace, which has no ReferenceGrant for it. It is not read.
	notGranted = "not_granted"
	// assumed means that the target is missing or forbidden, and is taken to be usable.
	assumed = "assumed"
)

// Reference is one mention of a Secret or ConfigMap, and what became of it.
type Reference struct {
	Referrer object.ID
	Field    string
	Target   object.ID
	// State is that of package reftrack, "invalid", "not_granted" or "assumed".
	State string
	// Reason is empty unless the reference is broken.
	Reason string
}

// Broken reports whether the referrer has to do without its target.
func (r Reference) Broken() bool { return r.Reason != "" }

// References returns every reference, by referrer.
func (s *Inspection) References() (all []Reference) {
	messages := map[object.ID][]string{}
	for _, finding := range s.Findings {
		if finding.Severity != model.Advice {
			messages[finding.Object] = append(messages[finding.Object], finding.Message)
		}
	}
	referrers := s.translation.Graph.OfKinds(object.Kinds()...)
	slices.SortFunc(referrers, func(a, b object.Object) int { return object.IDOf(a).Compare(object.IDOf(b)) })
	for _, obj := range referrers {
		referrer := object.IDOf(obj)
		for _, held := range references.Of(obj).Held {
			result, granted := s.translation.Graph.Resolve(referrer, held.Ref)
			r := Reference{
				Referrer: referrer, Field: held.Field, Target: object.IDOfRef(held.Ref),
				State: result.State.String(), Reason: findingAbout(held.Ref, messages[referrer]),
			}
			switch err := source.Unavailable(result); {
			case !granted:
				r.State, r.Reason = notGranted, "no ReferenceGrant in "+held.Ref.Namespace+" allows it"
			case err != nil:
				r.Reason = cmp.Or(r.Reason, err.Error())
			case r.Reason != "":
				r.State = invalid
			case s.standIns[held.Ref] != nil:
				r.State = assumed
			}
			all = append(all, r)
		}
	}
	return all
}

// findingAbout picks the first of a referrer's findings that is about ref. A finding about a Secret or ConfigMap always names it.
func findingAbout(ref reftrack.Ref, messages []string) string {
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
	return slices.DeleteFunc(slices.Clone(all), func(r Reference) bool { return !f.Matches(r.Referrer, r.Target) })
}

// Matches reports whether a reference from one object to another matches.
func (f Filter) Matches(referrer, target object.ID) bool {
	inNamespace := f.Namespace == "" || f.Namespace == referrer.Namespace || f.Namespace == target.Namespace
	return inNamespace && matches(f.Referrer, referrer) && matches(f.Target, target)
}

func matches(pattern, id object.ID) bool {
	return (pattern.Kind == "" || pattern.Kind == id.Kind) &&
		(pattern.Namespace == "" || pattern.Namespace == id.Namespace) &&
		(pattern.Name == "" || pattern.Name == id.Name)
}
