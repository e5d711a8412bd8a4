// Package source has what the sources share: reading declared Secrets, key pairs, CAs and annotations.
//
// A source is a package below this one that reads the objects of one API from the graph, and
// says in the model's terms what they ask for. No source imports another. What one needs of
// another's work, it is handed as a value of the model.
package source

import (
	"errors"
	"fmt"

	"github.com/refgate/refgate/internal/annotations"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/model/ownership"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Reader reads a graph for one translation.
type Reader struct {
	Graph  *graph.Graph
	Kong   kong.Profile
	Groups *model.GroupFilter
	Report *model.Report
	// Hosts says which namespace may use which host. It is nil if hosts have no owners, and until their claims are settled.
	Hosts *ownership.Owners
	// Meter is charged for each product before it is built. It may be nil.
	Meter *model.Meter
	// Oversized has the routes whose latest version there is no room for.
	Oversized map[object.ID]*Oversized
	// MaxTargets has the Services that there is room for only so many endpoints of.
	MaxTargets map[object.ID]int
	// Retained collects the revision of each last good version that is served, by its plugin or Secret.
	Retained map[object.ID]uint64
	// Reads, unless nil, collects each reference that is resolved.
	Reads map[Read]bool
}

// Read is one object's use of a Secret or ConfigMap.
type Read struct {
	Referrer object.ID
	Ref      reftrack.Ref
}

// Owner returns an object of the graph as the owner of what it asks for.
func (r *Reader) Owner(obj object.Object) model.Owner {
	id := object.IDOf(obj)
	return model.Owner{ID: id, UID: obj.GetUID(), Created: obj.GetCreationTimestamp().Time, Revision: r.Graph.Revision(id)}
}

// IsGranted reports whether an object may use another, which takes a ReferenceGrant if that is in another namespace.
func (r *Reader) IsGranted(by, target object.ID) bool {
	return target.Namespace == by.Namespace || r.Graph.IsGranted(by, target)
}

// Resolve returns what is known of a Secret or ConfigMap that referrer has declared. It is the sources' only way to one.
func (r *Reader) Resolve(referrer model.Owner, ref reftrack.Ref) reftrack.Result {
	if r.Reads != nil {
		r.Reads[Read{referrer.ID, ref}] = true
	}
	result, declared := r.Graph.Resolve(referrer.ID, ref)
	if !declared {
		return reftrack.Result{Ref: ref, Err: errUndeclared}
	}
	if result.State == reftrack.Present && result.Err != nil {
		r.Report.Advisef(referrer, "%s cannot be refreshed, so the copy read earlier is used: %v", ref, result.Err)
	}
	return result
}

var errUndeclared = errors.New("was not fetched, which is a bug in Refgate")

// Retain records that an earlier version of a plugin or Secret is served in place of the latest.
func (r *Reader) Retain(id object.ID, version graph.Version) {
	if r.Retained == nil {
		r.Retained = map[object.ID]uint64{}
	}
	r.Retained[id] = version.Revision
}

// unavailableError is a reference that has no content for us, as opposed to bad content.
type unavailableError struct {
	error
	ungranted bool
}

// IsUnavailable reports whether err wraps an error of [Unavailable].
func IsUnavailable(err error) bool { return errors.As(err, &unavailableError{}) }

// IsUngranted reports whether err wraps an error of [Unavailable] for a reference that the controller's role does not name yet.
func IsUngranted(err error) bool {
	var unavailable unavailableError
	return errors.As(err, &unavailable) && unavailable.ungranted
}

// Unavailable says why a reference has no content, or returns nil if it has.
func Unavailable(result reftrack.Result) error {
	var err error
	switch {
	case result.State == reftrack.Present:
		return nil
	case result.State == reftrack.Absent:
		err = fmt.Errorf("%s does not exist", result.Ref)
	case result.State == reftrack.Forbidden:
		err = fmt.Errorf("access to %s is forbidden: %w", result.Ref, result.Err)
	case result.State == reftrack.OverBudget:
		err = fmt.Errorf("%s is %w", result.Ref, result.Err)
	case errors.Is(result.Err, errUndeclared):
		err = fmt.Errorf("%s %w", result.Ref, result.Err)
	default:
		err = fmt.Errorf("%s could not be read yet", result.Ref)
	}
	return unavailableError{error: err, ungranted: graph.IsUngranted(result)}
}

func (e unavailableError) Unwrap() error { return e.error }

// RetainedNote ends the finding of an object that is served from its last good version.
const RetainedNote = "the last good version is retained, in memory only: a restart of the controller loses it"

// HeldGroup returns the entity group that comes from one version of a Secret or ConfigMap.
func HeldGroup(kind model.EntityKind, held reftrack.Result) model.EntityGroup {
	return model.EntityGroup{Kind: kind, Source: object.IDOfRef(held.Ref), Revision: held.Revision, Secret: true}
}

// ParseTags returns the tags of an object, and the problems with those that its author asks for.
func ParseTags(obj object.Object) (model.Tags, []annotations.Problem) {
	extra, problems := annotations.ParseTags(obj.GetAnnotations())
	return model.NewTags(object.IDOf(obj), obj.GetUID(), extra), problems
}

// ParseHeldTags is ParseTags for a Secret or ConfigMap.
func ParseHeldTags(held *reftrack.Object) (model.Tags, []annotations.Problem) {
	extra, problems := annotations.ParseTags(held.Annotations)
	return model.NewTags(object.IDOfRef(held.Ref), held.UID, extra), problems
}

// Tags returns the tags of an object, and advises it of bad ones.
func (r *Reader) Tags(obj object.Object) model.Tags {
	tags, problems := ParseTags(obj)
	for _, problem := range problems {
		r.Report.Advisef(r.Owner(obj), "%s", problem)
	}
	return tags
}

// heldTags returns the tags of a Secret or ConfigMap, and advises its referrer of bad ones.
func (r *Reader) heldTags(referrer model.Owner, held *reftrack.Object) model.Tags {
	tags, problems := ParseHeldTags(held)
	for _, problem := range problems {
		r.Report.Advisef(referrer, "%s: %s", held.Ref, problem)
	}
	return tags
}

// CloseAfterPanic closes the routes that an object had got before its translation panicked, and gives it a finding.
func CloseAfterPanic(report *model.Report, owner model.Owner, partial model.Traffic, err error) {
	report.Brokenf(owner, "%w; its routes are closed or left out", err)
	for _, route := range partial.Routes {
		route.Closed = true
	}
	for i := range partial.Streams {
		partial.Streams[i].Closed = true
	}
}
