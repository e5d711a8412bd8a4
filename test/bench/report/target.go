package report

import (
	"cmp"
	"fmt"
	"slices"
)

// A Target limits the median of one of Refgate's figures: to Limit, or relative
// to another figure if Base is set. A limit of zero holds for every sample.
type Target struct {
	Metric Metric  `json:"metric"`
	Limit  float64 `json:"limit,omitempty"`
	Base   *Base   `json:"base,omitempty"`
	// Under makes it a miss to equal the limit.
	Under bool `json:"under,omitempty"`
}

// A Base is the figure that a target follows. The limit is Factor times its
// median or Slack above it, whichever is more.
type Base struct {
	// Row, Controller and Metric default to the target's own.
	Row        string     `json:"row,omitempty"`
	Controller Controller `json:"controller,omitempty"`
	Metric     Metric     `json:"metric,omitempty"`

	Factor float64 `json:"factor,omitempty"`
	Slack  float64 `json:"slack,omitempty"`
}

// A Verdict says how a figure stands to its target.
type Verdict string

// A target is not judged if a figure that it needs is missing.
const (
	Met       Verdict = "met"
	Missed    Verdict = "missed"
	NotJudged Verdict = "not judged"
)

// Judge compares a row's figure with its target.
func (r *Results) Judge(row *Row, t Target) Verdict {
	ours := row.cell(Refgate)
	samples := ours.Samples[t.Metric]
	if len(samples) == 0 {
		if ours.Stopped != "" {
			return Missed
		}
		return NotJudged
	}
	value := samples.Median()
	if t.Base == nil && t.Limit == 0 {
		value = slices.Max(samples)
	}
	switch limit, exact, known := r.limit(row, t); {
	case !known:
		return NotJudged
	case value < limit, value == limit && !t.Under:
		return Met
	case exact:
		return Missed
	default:
		return NotJudged
	}
}

// limit is not exact if it follows from a controller that was stopped: the true
// limit is then at least as high.
func (r *Results) limit(row *Row, t Target) (limit float64, exact, known bool) {
	if t.Base == nil {
		return t.Limit, true, true
	}
	if t.Base.Row != "" {
		row = r.Row(t.Base.Row)
	}
	cell, metric := row.cell(cmp.Or(t.Base.Controller, Refgate)), cmp.Or(t.Base.Metric, t.Metric)
	base, known := cell.AtLeast[metric]
	if samples := cell.Samples[metric]; len(samples) > 0 {
		base, exact, known = samples.Median(), true, true
	}
	limit = base * t.Base.Factor
	if t.Base.Slack > 0 {
		limit = max(limit, base+t.Base.Slack)
	}
	return limit, exact, known
}

// describe words a target, with the limit that it comes to in this run.
func (r *Results) describe(row *Row, t Target) string {
	sign := "≤ "
	if t.Under {
		sign = "< "
	}
	b := t.Base
	if b == nil {
		return sign + t.Metric.Format(t.Limit)
	}

	name := string(b.Controller)
	switch {
	case b.Row != "":
		name = "row " + b.Row
	case t.Metric == ShardBytes:
		name = "unsharded"
	case b.Controller == "":
		name = "before"
	}
	var rule string
	switch {
	case b.Factor == 0:
		rule = name + " + " + t.Metric.Format(b.Slack)
	case b.Factor == 1:
		rule = name
	case b.Factor <= 0.1:
		rule = name + " ÷ " + Number(1/b.Factor)
	default:
		rule = Number(b.Factor) + " × " + name
	}
	if b.Factor != 0 && b.Slack > 0 {
		rule += ", or + " + t.Metric.Format(b.Slack)
	}

	switch limit, exact, known := r.limit(row, t); {
	case exact:
		return fmt.Sprintf("%s%s (%s)", sign, rule, t.Metric.Format(limit))
	case known:
		return fmt.Sprintf("%s%s (%s or more)", sign, rule, t.Metric.Format(limit))
	default:
		return sign + rule
	}
}
