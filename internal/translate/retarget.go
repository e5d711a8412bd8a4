package translate

import (
	"slices"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/render"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source/backend"
)

// Retarget returns what Translate would, if only endpoints have changed since an earlier result. It costs far less,
// since it replaces the targets of the upstreams concerned and looks at nothing else.
//
// It returns nil if the new endpoints may have a bearing on anything more. The input must be that of the earlier result, but for its Graph.
func Retarget(in Input, earlier *Result) (result *Result) {
	before := earlier.Fit.graph // It is nil if anything had to give way.
	if before == nil || !in.Graph.DiffersOnlyInEndpoints(before) {
		return nil
	}
	hasChanged := func(service object.ID) bool { return !in.Graph.HasSameEndpoints(before, service) }
	if slices.ContainsFunc(in.Options.Fleet.Front, hasChanged) { // Those say which ports a Gateway's listeners are on.
		return nil
	}
	var bugs model.Report // Translate knows whom to tell of one.
	_ = bugs.Try(model.Owner{}, func() { result = retarget(in, earlier, hasChanged) })
	return result
}

func retarget(in Input, earlier *Result, hasChanged func(service object.ID) bool) *Result {
	in.Memo = &Memo{}
	reader := newReader(in, nil, nil)
	backends := backend.NewBuilder(reader, nil, nil, backendOptions(in.Options, reader))

	result := *earlier
	result.Config.Upstreams = slices.Clone(earlier.Config.Upstreams)
	changes := map[int]model.TargetChange{}
	for i, upstream := range earlier.upstreams {
		if !slices.ContainsFunc(upstream.Origins, func(origin model.Origin) bool { return hasChanged(origin.Service) }) {
			continue
		}
		change := model.TargetChange{From: targetsOf(earlier.Config.Upstreams[i]), To: backends.TargetsOf(upstream.Origins)}
		changes[i] = change
		result.Config.Upstreams[i] = render.WithTargets(earlier.Config.Upstreams[i], change.To)
		result.Size = result.Size.Plus(render.Growth(change, len(upstream.Origins) > 1))
	}
	unchanged := func(i int) []model.Target { return targetsOf(earlier.Config.Upstreams[i]) }
	if !model.ChangeOnlyTargets(earlier.upstreams, changes, unchanged) {
		return nil
	}
	if reader.Meter.IsFull() || result.Size.Memory > reader.Meter.MaxMemory {
		return nil
	}
	size, maxBytes := encode(in, &result, result.Size.Bytes), in.Kong.MaxConfigBytes
	if maxBytes > 0 && (size > maxBytes || result.Size.Bytes > farTooLarge(maxBytes)) {
		return nil
	}
	result.Fit = earlier.Fit.of(in.Graph)
	return &result
}

func targetsOf(upstream *declarative.Upstream) []model.Target {
	targets := make([]model.Target, len(upstream.Targets))
	for i, target := range upstream.Targets {
		targets[i] = model.Target{Address: *target.Target, Weight: target.Weight}
	}
	return targets
}

// of returns the same Fit for a graph that differs in endpoints.
func (f Fit) of(g *graph.Graph) *Fit {
	f.graph = g
	return &f
}
