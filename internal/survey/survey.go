// Package survey takes one look at manifests or a cluster, through the controller's
// own reconcilers and translation, and reports what the controller would make of them.
package survey

import (
	"context"
	"slices"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/references"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Subject is what a survey looks at.
type Subject struct {
	Options controller.Options
	Objects []object.Object
	// read answers references that Objects do not.
	read func(context.Context, []reftrack.Ref) (controller.Lookup, error)
}

// OfManifests returns a subject that has the given objects and no others but their namespaces.
func OfManifests(opts controller.Options, objects []object.Object) *Subject {
	return &Subject{Options: opts, Objects: manifests.WithNamespaces(objects), read: func(context.Context, []reftrack.Ref) (controller.Lookup, error) {
		return manifests.Lookup(objects), nil
	}}
}

// Refs returns the Secrets and ConfigMaps that the controller would ask for, sorted, without reading any.
func (s *Subject) Refs(ctx context.Context) []reftrack.Ref {
	snapshot, declared := controller.SettleWithReferences(ctx, s.Options, s.Objects, manifests.Lookup(nil))
	var refs []reftrack.Ref
	for referrer := range declared {
		refs = append(refs, snapshot.References(referrer)...) // Without those that lack a grant.
	}
	refs = slices.DeleteFunc(refs, func(ref reftrack.Ref) bool { return !ref.Valid() || !s.watches(ref.Namespace) })
	slices.SortFunc(refs, func(a, b reftrack.Ref) int { return object.IDOfRef(a).Compare(object.IDOfRef(b)) })
	return slices.Compact(refs)
}

func (s *Subject) watches(namespace string) bool {
	return len(s.Options.Namespaces) == 0 || slices.Contains(s.Options.Namespaces, namespace)
}

// Survey is what the controller would make of a subject.
type Survey struct {
	*translate.Result
	subject  *Subject
	input    translate.Input
	lookup   controller.Lookup
	declared map[object.ID]references.Set
}

// Take reads what the subject references, and translates it as in says. It supplies in.Snapshot.
func (s *Subject) Take(ctx context.Context, in translate.Input) (*Survey, error) {
	lookup, err := s.read(ctx, s.Refs(ctx))
	if err != nil {
		return nil, err
	}
	return s.translate(ctx, in, func(ref reftrack.Ref) reftrack.Result {
		if ref.Valid() && !s.watches(ref.Namespace) {
			return reftrack.Result{Ref: ref, State: reftrack.Forbidden, Err: reftrack.ErrNotWatched}
		}
		return lookup(ref)
	}), nil
}

func (s *Subject) translate(ctx context.Context, in translate.Input, lookup controller.Lookup) *Survey {
	survey := &Survey{subject: s, input: in, lookup: lookup}
	survey.input.Snapshot, survey.declared = controller.SettleWithReferences(ctx, s.Options, s.Objects, lookup)
	survey.Result = translate.Translate(survey.input)
	return survey
}

func (s *Survey) snapshot() *store.Snapshot { return s.input.Snapshot }

// IfDeleted returns the findings that deleting a Secret or ConfigMap would add.
func (s *Survey) IfDeleted(ctx context.Context, deleted reftrack.Ref) []translate.Finding {
	without := *s.subject
	without.Objects = slices.DeleteFunc(slices.Clone(without.Objects), func(obj object.Object) bool {
		return object.IDOf(obj) == object.IDOfRef(deleted)
	})
	after := without.translate(ctx, s.input, func(ref reftrack.Ref) reftrack.Result {
		if ref == deleted {
			return reftrack.Result{Ref: ref, State: reftrack.Absent}
		}
		return s.lookup(ref)
	})
	known := make(map[translate.Finding]bool, len(s.Findings))
	for _, finding := range s.Findings {
		known[finding] = true
	}
	return slices.DeleteFunc(after.Findings, func(finding translate.Finding) bool { return known[finding] })
}

// passive kinds are stored only while something uses them, so being left out says nothing about them.
var passive = []object.Kind{
	object.Secret, object.ConfigMap, object.Service, object.EndpointSlice, object.IngressClass, object.IngressClassParameters,
	object.KongUpstreamPolicy, object.KongIngress, object.Namespace, object.ReferenceGrant, object.BackendTLSPolicy, object.GatewayClass,
}

// Foreign returns the routes, consumers and the like that the controller would leave to another, sorted.
func (s *Survey) Foreign() (foreign []object.ID) {
	for _, obj := range s.subject.Objects {
		if id := object.IDOf(obj); !slices.Contains(passive, id.Kind) && s.snapshot().Object(id) == nil {
			foreign = append(foreign, id)
		}
	}
	slices.SortFunc(foreign, object.ID.Compare)
	return foreign
}
