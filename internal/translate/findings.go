package translate

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/refgate/refgate/internal/object"
)

// Severity says what a finding means for its object.
type Severity int

const (
	// Broken means that some of what the object asks for is not in the config.
	Broken Severity = iota
	// Refused is Broken because Kong would not take it.
	Refused
	// Advice means that the object is served, but probably not as its author meant.
	Advice
)

func (s Severity) String() string { return [...]string{"broken", "refused", "advice"}[s] }

// Finding is something that the owner of an object should hear. It never holds a Secret's value.
type Finding struct {
	Object   object.ID
	UID      types.UID
	Severity Severity
	Message  string
}

// report records that obj is broken. The message is formatted as by fmt.Errorf, and
// wrapping a refusal with %w makes it a Refused finding.
func (t *translator) report(obj object.Object, format string, args ...any) {
	err, severity := fmt.Errorf(format, args...), Broken
	if errors.Is(err, errRefused) {
		severity = Refused
	}
	t.record(obj, severity, err.Error())
}

func (t *translator) advise(obj object.Object, format string, args ...any) {
	t.record(obj, Advice, fmt.Sprintf(format, args...))
}

func (t *translator) record(obj object.Object, severity Severity, message string) {
	t.result.Findings = append(t.result.Findings, Finding{Object: object.IDOf(obj), UID: obj.GetUID(), Severity: severity, Message: message})
}

func (t *translator) reportDelayed() {
	for _, d := range t.Snapshot.Delayed() {
		t.report(d.Object, "%s; the latest version of this object is not applied until it can be", d.Cause)
	}
}

func (t *translator) sortFindings() {
	slices.SortFunc(t.result.Findings, func(a, b Finding) int {
		return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Message, b.Message))
	})
	t.result.Findings = slices.Compact(t.result.Findings)
}

// rival names the winner of a claim for the loser, who need not learn what other namespaces have.
func rival(winner, loser object.Object) string {
	id := object.IDOf(winner)
	if id.Namespace != "" && id.Namespace != loser.GetNamespace() {
		return fmt.Sprintf("an older %s in another namespace", id.Kind)
	}
	return id.String()
}
