package reftrack

import (
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Kind is a kind of object that can be referenced.
type Kind string

// The kinds that every tracker knows. [Tracker.AddKind] adds others.
const (
	Secret    Kind = "Secret"
	ConfigMap Kind = "ConfigMap"
)

// Ref names a referenced object.
type Ref struct {
	Kind            Kind
	Namespace, Name string
}

// String returns the reference as in "Secret shop/tls", or "StorageClass fast".
func (r Ref) String() string {
	if r.Namespace == "" && !r.Kind.isBuiltIn() {
		return string(r.Kind) + " " + r.Name
	}
	return string(r.Kind) + " " + r.Namespace + "/" + r.Name
}

// Valid reports whether a Secret or ConfigMap could have that name. One that could not is Absent
// without a request. It is false for all other kinds, since only their tracker knows them.
func (r Ref) Valid() bool {
	return r.Kind.isBuiltIn() &&
		len(validation.IsDNS1123Label(r.Namespace)) == 0 &&
		len(validation.IsDNS1123Subdomain(r.Name)) == 0
}

// Referrer names an object that holds references. Kind is any label that tells
// the controllers of one tracker apart; it selects the [Tracker.Source] to wake.
// A [Handle] fills it in.
type Referrer struct {
	Kind            string
	Namespace, Name string
}

// State says what is known of a referenced object.
type State int

const (
	// Unknown means that no read has succeeded yet, or that the kind is not served. It must never be taken for Absent.
	Unknown State = iota
	// Present means that a copy is held.
	Present
	// Absent means that the API server says there is no such object.
	Absent
	// Forbidden means that the tracker may not read the object.
	Forbidden
	// OverBudget means that holding the object would exceed the [Budget].
	OverBudget
)

// String returns the state in lower case, fit for a metric's label.
func (s State) String() string {
	return [...]string{"unknown", "present", "absent", "forbidden", "over_budget"}[s]
}

// Errors that a [Result] or [Tracker.Get] may wrap.
var (
	ErrOverBudget    = errors.New("over budget")
	ErrNotWatched    = errors.New("its namespace is not watched")
	ErrNotTracked    = errors.New("no referrer tracks it")
	ErrWatchRefused  = errors.New("the watch on all objects of its kind was refused")
	ErrKindNotServed = errors.New("the API server does not serve its kind")
)

// ErrAlreadyStarted is what [Tracker.Start] returns when it is called again.
var ErrAlreadyStarted = errors.New("the reference tracker has been started already")

// Result is what is known of one reference.
type Result struct {
	Ref   Ref
	State State
	// Object is set when State is Present. It is shared and must not be changed.
	Object *Object
	// Err says why the latest attempt to read or hold the object failed. A copy
	// that was held stays Present through such a failure, and may be out of date.
	Err error
	// Revision grows with each change, so of two results for one Ref the later has the higher revision.
	Revision uint64
}

// Results are the results for one referrer, in the order of its references.
type Results []Result

// Settled reports whether every reference has had an answer.
func (rs Results) Settled() bool {
	return !slices.ContainsFunc(rs, func(r Result) bool { return r.State == Unknown })
}

// Complete reports whether every referenced object is held.
func (rs Results) Complete() bool {
	return !slices.ContainsFunc(rs, func(r Result) bool { return r.State != Present })
}
