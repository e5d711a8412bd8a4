// Package inspect takes one look at manifests or a cluster, through the controller's
// own reconcilers and translation, and reports what the controller would make of them.
package inspect

import (
	"context"
	"maps"
	"slices"

	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/manifests"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
	"github.com/refgate/refgate/pkg/reftrack"
)

// Input is the objects to inspect, and the options of the controller that would serve them.
type Input struct {
	Options controller.Options
	Objects []object.Object
	// Partial is true if the cluster may have objects that bear on these, and are not among them.
	Partial bool
	// AssumeSecrets takes a Secret or ConfigMap to be usable if it is forbidden, or if it is missing and the files reference it.
	AssumeSecrets bool

	// read answers references that Objects do not.
	read func(context.Context, []reftrack.Ref) (controller.Lookup, error)
	// inFiles has the objects that come from files. It is nil if no files were read.
	inFiles map[object.ID]bool
	// replaced are the objects of the files that a later one of the same name has replaced.
	replaced []object.Object
	// live is the cluster as it is now, if files have been laid over it.
	live *Input
	// madeUp has the Gateways and GatewayClasses among Objects that are only assumed.
	madeUp map[object.ID]bool
}

// OfManifests returns an input that has the objects of the files and no others but their namespaces.
func OfManifests(opts controller.Options, files manifests.Files) *Input {
	read := func(context.Context, []reftrack.Ref) (controller.Lookup, error) {
		return manifests.Lookup(files.Objects), nil
	}
	return &Input{
		Options: opts, Objects: manifests.WithNamespaces(files.Objects), Partial: true,
		read: read, inFiles: idSet(files.Objects), replaced: files.Replaced,
	}
}

// InFiles reports whether an object comes from a file.
func (s *Input) InFiles(id object.ID) bool { return s.inFiles[id] }

// Refs returns the Secrets and ConfigMaps that the controller would ask for, sorted, without reading any.
func (s *Input) Refs(ctx context.Context) []reftrack.Ref { return s.refsIn(s.outline(ctx)) }

// outline returns the graph without the content of any Secret. That is enough to tell what is served, and what it references.
func (s *Input) outline(ctx context.Context) *graph.Graph {
	return controller.Settle(ctx, s.Options, s.Objects, manifests.Lookup(nil))
}

func (s *Input) refsIn(g *graph.Graph) (refs []reftrack.Ref) {
	for _, referrer := range g.OfKinds(object.Kinds()...) {
		refs = append(refs, g.References(object.IDOf(referrer))...) // Without those that lack a grant.
	}
	refs = slices.DeleteFunc(refs, func(ref reftrack.Ref) bool { return !ref.Valid() || !s.Options.WatchesNamespace(ref.Namespace) })
	slices.SortFunc(refs, store.CompareRefs)
	return slices.Compact(refs)
}

// Inspection is what the controller would make of an input.
type Inspection struct {
	*translate.Result
	input       *Input
	translation translate.Input
	lookup      controller.Lookup
	// standIns are the Secrets and ConfigMaps that are only assumed.
	standIns map[reftrack.Ref]object.Object
}

// Inspect reads what the input references, and translates it as in says. It supplies in.Graph, and keeps the model.
func (s *Input) Inspect(ctx context.Context, in translate.Input) (*Inspection, error) {
	outline := s.outline(ctx)
	read, err := s.read(ctx, s.refsIn(outline))
	if err != nil {
		return nil, err
	}
	lookup := func(ref reftrack.Ref) reftrack.Result {
		if ref.Valid() && !s.Options.WatchesNamespace(ref.Namespace) {
			return reftrack.Result{Ref: ref, State: reftrack.Forbidden, Err: reftrack.ErrNotWatched}
		}
		return read(ref)
	}
	var standIns map[reftrack.Ref]object.Object
	if s.AssumeSecrets {
		standIns = s.standInsFor(outline, lookup, s.InFiles)
	}
	inspection := s.translate(ctx, in, withStandIns(lookup, standIns))
	inspection.standIns = standIns
	return inspection, nil
}

func (s *Input) translate(ctx context.Context, in translate.Input, lookup controller.Lookup) *Inspection {
	inspection := &Inspection{input: s, translation: in, lookup: lookup}
	inspection.translation.Graph = controller.Settle(ctx, s.Options, s.Objects, lookup)
	inspection.translation.KeepModel = true
	inspection.Result = translate.Translate(inspection.translation)
	if inspection.Model == nil { // Translation has hit a bug, and says so in a finding.
		inspection.Model = &model.Model{}
	}
	// Nobody wrote an assumed Gateway, so nobody could act on a finding about it.
	inspection.Findings = slices.DeleteFunc(inspection.Findings, func(f model.Finding) bool { return s.madeUp[f.Object] })
	return inspection
}

// Input returns what was inspected.
func (s *Inspection) Input() *Input { return s.input }

// Assumed returns the objects that are taken to exist, sorted.
func (s *Inspection) Assumed() []object.ID {
	ids := s.input.Assumed()
	for ref := range s.standIns {
		ids = append(ids, object.IDOfRef(ref))
	}
	slices.SortFunc(ids, object.ID.Compare)
	return ids
}

// Assumed returns the Gateways and GatewayClasses that are taken to exist, sorted.
func (s *Input) Assumed() []object.ID {
	ids := slices.SortedFunc(maps.Keys(s.madeUp), object.ID.Compare)
	return slices.DeleteFunc(ids, func(id object.ID) bool { return id == classOfAssumedGateways })
}

func idSet(objects []object.Object) map[object.ID]bool {
	ids := make(map[object.ID]bool, len(objects))
	for _, obj := range objects {
		ids[object.IDOf(obj)] = true
	}
	return ids
}

func byID(objects []object.Object) map[object.ID]object.Object {
	index := make(map[object.ID]object.Object, len(objects))
	for _, obj := range objects {
		index[object.IDOf(obj)] = obj
	}
	return index
}
