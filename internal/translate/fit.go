package translate

import (
	"cmp"
	"errors"
	"maps"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/kong/render"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/source"
	"github.com/refgate/refgate/internal/translate/budget"
)

// Without Options.MaxMemory, a translation may take this much, or this many times Kong's limit.
const defaultMaxMemory, memoryPerKongByte = 1 << 30, 8

var errNoRoom = errors.New("the config is too large, even without all that can give way")

// Fit is what the next translation needs to know of a config, in order to tell what has grown since.
type Fit struct {
	cuts budget.Cuts
	// ledger is nil if the config fitted at once. It is then worked out from the graph, should it ever be needed.
	ledger  budget.Ledger
	graph   *graph.Graph
	refused map[model.EntityGroup]string
}

// Replay returns an input that gives the same result again, and needs nothing of earlier translations. Probes start from it.
func (r *Result) Replay(in Input) Input {
	in.Memo, in.Encoder, in.Earlier, in.cuts = nil, nil, nil, r.Fit.cuts
	return in
}

// fitting is the attempts of one translation to make a config that is small enough.
type fitting struct {
	in Input
	// report is that of the latest attempt.
	report *model.Report
}

// attempt is the outcome of one translation. The result is complete only if there is no shortage.
type attempt struct {
	result   *Result
	reader   *source.Reader
	shortage *budget.Shortage
	// room is what is left of each limit, if there is no shortage.
	room model.Size
}

func (f *fitting) fit() (*Result, error) {
	earlier := cmp.Or(f.in.Earlier, &Fit{})
	planner := budget.Planner{Graph: f.in.Graph, Standing: earlier.cuts, Cuts: maps.Clone(f.in.cuts)}
	if len(earlier.cuts)+len(planner.Cuts) == 0 { // Nearly always all fits, and nobody needs to know who takes how much.
		if a := f.try(nil, nil); a.shortage == nil {
			a.result.Fit = &Fit{graph: f.in.Graph, refused: maps.Clone(a.result.SetAside)}
			return a.result, nil
		}
	}
	planner.Before = f.ledgerOf(earlier)
	gaveBack := false // Only once, or the same cuts could be made and undone without end.
	for {
		accounts := map[object.ID]*model.Account{}
		a := f.try(planner.Cuts, accounts)
		if a.shortage == nil && !gaveBack && planner.GiveBack(a.room) {
			gaveBack = true
			continue
		}
		if a.shortage == nil {
			a.result.Fit = &Fit{cuts: planner.Cuts, ledger: budget.NewLedger(a.reader.Graph, accounts)}
			a.result.OverBudget = reportCuts(planner.Cuts, f.report)
			return a.result, nil
		}
		if !planner.Relieve(budget.Attempt{Shortage: *a.shortage, Accounts: accounts, Groups: a.reader.Groups.Admitted}) {
			return nil, errNoRoom
		}
	}
}

func (f *fitting) ledgerOf(earlier *Fit) budget.Ledger {
	if earlier.graph == nil {
		return earlier.ledger
	}
	in := f.in
	in.Graph, in.Refused, in.Waits, in.Probe = earlier.graph, earlier.refused, nil, nil
	reader := newReader(in, nil, map[object.ID]*model.Account{})
	if _, m := translate(in, reader); m != nil {
		render.Measure(m, in.Kong, reader.Meter)
	}
	return budget.NewLedger(in.Graph, reader.Meter.Accounts)
}

// try translates with some cuts, and goes no further than it takes to see that the config does not fit.
func (f *fitting) try(cuts budget.Cuts, accounts map[object.ID]*model.Account) attempt {
	in := f.in
	a := attempt{reader: newReader(in, cuts, accounts)}
	f.report = a.reader.Report
	meter, maxBytes := a.reader.Meter, in.Kong.MaxConfigBytes
	result, m := translate(in, a.reader)
	if m != nil {
		render.Measure(m, in.Kong, meter)
	}

	// The estimate only rules out what is far too large. Whether the rest fits is for its encoding to say.
	estimate := meter.Total.Bytes
	if maxBytes > 0 && estimate > farTooLarge(maxBytes) {
		a.shortage = &budget.Shortage{Resource: budget.Bytes, Limit: maxBytes, Excess: estimate - farTooLarge(maxBytes)}
		return a
	}
	if meter.IsFull() {
		a.shortage = &budget.Shortage{Resource: budget.Memory, Limit: meter.MaxMemory, Excess: meter.Total.Memory - meter.MaxMemory}
		return a
	}
	result.Config, result.Size = render.Config(m, in.Kong, &in.Memo.entities), meter.Total
	size := encode(in, result, estimate)
	if maxBytes > 0 && size > maxBytes {
		excess := int64(float64(size-maxBytes)*float64(estimate)/float64(size)) + 1
		a.shortage = &budget.Shortage{Resource: budget.Bytes, Limit: maxBytes, Excess: excess}
		return a
	}
	a.result = result
	a.room = model.Size{Bytes: max(maxBytes-cmp.Or(size, estimate), 0), Memory: meter.MaxMemory - meter.Total.Memory}
	return a
}

func farTooLarge(maxBytes int64) int64 { return maxBytes + maxBytes/4 }

// encode returns the size of a config, or zero if nobody needs to know it. An error is left for whoever sends the config to find.
func encode(in Input, result *Result, estimate int64) int64 {
	encoder := in.Encoder
	if encoder == nil {
		if in.Kong.MaxConfigBytes == 0 || estimate < in.Kong.MaxConfigBytes/4 {
			return 0
		}
		encoder = &declarative.Encoder{}
	}
	before := *encoder
	body, _ := encoder.Encode(result.Config)
	if limit := in.Kong.MaxConfigBytes; limit > 0 && int64(body.Len()) > limit {
		*encoder = before // Or it would keep this config in memory beside the last and the next.
	} else if in.Encoder != nil {
		result.Body = body
	}
	return int64(body.Len())
}

// newReader returns a reader that sees the graph as the cuts leave it.
func newReader(in Input, cuts budget.Cuts, accounts map[object.ID]*model.Account) *source.Reader {
	maxMemory := cmp.Or(in.Options.MaxMemory, max(defaultMaxMemory, memoryPerKongByte*in.Kong.MaxConfigBytes))
	reader := &source.Reader{
		Kong: in.Kong, Report: &model.Report{}, Meter: &model.Meter{MaxMemory: maxMemory, Accounts: accounts},
		Groups: &model.GroupFilter{
			Refused: in.Refused, Waits: in.Waits, Probe: in.Probe, Admitted: in.Memo.groupList(), SetAside: map[model.EntityGroup]string{},
		},
	}
	if len(cuts) > 0 {
		reader.Retained, reader.MaxTargets = map[object.ID]uint64{}, map[object.ID]int{}
		reader.Oversized, reader.Groups.Oversized = map[object.ID]*source.Oversized{}, map[model.EntityGroup]error{}
	}
	for id, cut := range cuts {
		maps.Copy(reader.Retained, cut.HeldBack)
		for _, group := range cut.Groups {
			reader.Groups.Oversized[group] = cut.Err
		}
		if cut.MaxTargets > 0 {
			reader.MaxTargets[id] = cut.MaxTargets
		}
		if cut.Outline != model.NoOutline {
			reader.Oversized[id] = &source.Oversized{Latest: in.Graph.Object(id), Outline: cut.Outline, HeldBack: len(cut.HeldBack) > 0}
		}
	}
	reader.Graph = graph.HoldBack(in.Graph, reader.Retained)
	return reader
}

// reportCuts tells the owners, and counts them by the namespace that had to shrink.
func reportCuts(cuts budget.Cuts, report *model.Report) map[string]int {
	counts := map[string]int{}
	for _, cut := range cuts {
		counts[cut.Namespace]++
		if effect := cut.Effect(); effect != "" {
			report.Brokenf(cut.Owner, "it is %w; %s", cut.Err, effect)
		}
	}
	return counts
}
