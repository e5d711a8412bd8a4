package model

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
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

// Finding is something that the owner of an object should know. It never holds a Secret's value.
type Finding struct {
	Object   object.ID
	UID      types.UID
	Severity Severity
	Message  string
}

// Panic is a bug that was hit during translation. It is for the log.
// The panic's value is not kept, because it could quote a Secret.
type Panic struct {
	// Object is the one that was being translated. It is zero if no one object was.
	Object object.ID
	Stack  string
}

// ErrPanic is what the owner of an object is told of a [Panic].
var ErrPanic = errors.New("translation failed, which is a bug in Refgate")

// Report collects the findings of one translation. The zero value is ready to use.
type Report struct {
	findings []Finding
	panics   []Panic
}

// Add records a finding.
func (r *Report) Add(owner Owner, severity Severity, message string) {
	r.findings = append(r.findings, Finding{Object: owner.ID, UID: owner.UID, Severity: severity, Message: message})
}

// Brokenf records that some of what owner asks for is not served. The message is formatted as by
// [fmt.Errorf]. If it wraps an error of [GroupFilter.Admit], the severity is Refused.
func (r *Report) Brokenf(owner Owner, format string, args ...any) {
	err, severity := fmt.Errorf(format, args...), Broken
	if errors.Is(err, errRefused) {
		severity = Refused
	}
	r.Add(owner, severity, err.Error())
}

// Advisef records that owner is served, but probably not as its author meant.
func (r *Report) Advisef(owner Owner, format string, args ...any) {
	r.Add(owner, Advice, fmt.Sprintf(format, args...))
}

// Try does some of the work on one object, and returns ErrPanic if that panics. The caller
// must then fail closed and give the object a finding. Without this, one object that hits
// a bug would end every replica, again and again, and stop the updates of all others.
func (r *Report) Try(owner Owner, work func()) (err error) {
	defer func() {
		if recover() != nil {
			r.panics = append(r.panics, Panic{Object: owner.ID, Stack: string(debug.Stack())})
			err = ErrPanic
		}
	}()
	work()
	return nil
}

// Findings returns the distinct findings, sorted by object.
func (r *Report) Findings() []Finding {
	r.findings = SortFindings(r.findings)
	return r.findings
}

// SortFindings sorts some findings by object, in place, and returns the distinct ones.
func SortFindings(findings []Finding) []Finding {
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(a.Object.Compare(b.Object), cmp.Compare(a.Severity, b.Severity), cmp.Compare(a.Message, b.Message))
	})
	return slices.Compact(findings)
}

// Panics returns the panics that Try has recovered from.
func (r *Report) Panics() []Panic { return r.panics }
