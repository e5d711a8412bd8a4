package fleet

import (
	"sync/atomic"
	"time"

	"github.com/refgate/refgate/internal/kong/declarative"
	"github.com/refgate/refgate/internal/translate"
)

const (
	// learnedLimitLife is how long a limit holds that only a refusal has shown. What set it may be changed without our knowing.
	learnedLimitLife = 30 * time.Second
	// A config below leastLearnedLimit is too small for its size to be the trouble. Nor is a size tried between two that are so close.
	leastLearnedLimit = 64 << 10
)

// room is what a profileGroup knows of the size of its configs, and of the size that its Kongs will take.
//
// Kong's settings give a limit, but a full LMDB or a proxy in front of Kong may refuse less. The limit is then
// lowered by halves towards the last size that was accepted, and translation makes room as it does for any limit.
type room struct {
	// built is of the last build. A successor reads it without the group's lock, which guards the rest.
	built         atomic.Pointer[translate.Fit]
	accepted      *translate.Fit
	acceptedBytes int64
	// misses counts the refusals since then of configs that were no larger.
	misses int
	// learned is the lower limit, and holds until then. If it is zero, shrinking has not helped, and is not tried again before then.
	learned int64
	until   time.Time
}

// limit returns the input with the limit that holds at its time.
func (r *room) limit(in translate.Input) translate.Input {
	if r.learned > 0 && in.Now.Before(r.until) {
		in.Kong.MaxConfigBytes = r.learned
	}
	return in
}

// translate returns a config that fits, and its encoding if there is an encoder.
func (r *room) translate(in translate.Input, encoder *declarative.Encoder) (*translate.Result, declarative.Document, error) {
	in = r.limit(in)
	in.Earlier, in.Encoder = r.built.Load(), encoder
	result := translate.Translate(in)
	if encoder == nil {
		return result, declarative.Document{}, result.Config.Err
	}
	if result.Body.Len() == 0 {
		_, err := result.Config.Encode()
		return result, declarative.Document{}, err
	}
	if len(result.OverBudget) > 0 && in.Now.Before(r.until) && (result.ValidUntil.IsZero() || r.until.Before(result.ValidUntil)) {
		result.ValidUntil = r.until
	}
	return result, takeBody(result), nil
}

// takeBody takes the encoding out of a result, since those who watch keep that for longer than its build.
func takeBody(result *translate.Result) (body declarative.Document) {
	body, result.Body = result.Body, declarative.Document{}
	return body
}

func (r *room) accept(b *build) {
	r.accepted, r.acceptedBytes, r.misses = b.result.Fit, int64(b.body.Len()), 0
}

// lower takes note of a size that Kong has refused, and reports whether a smaller config is worth a try.
func (r *room) lower(refused int64, now time.Time) bool {
	if r.learned == 0 && now.Before(r.until) {
		return false
	}
	r.until = now.Add(learnedLimitLife)
	r.built.Store(r.accepted) // Growth counts from what Kong has, not from what it has refused.
	switch growth := refused - r.acceptedBytes; {
	case refused < leastLearnedLimit:
		r.learned = 0
	case growth >= leastLearnedLimit:
		r.learned = r.acceptedBytes + growth/2
	case growth > 0:
		r.learned = r.acceptedBytes
	default: // LMDB needs room for the old config beside the new, so it may refuse a size that it has taken once.
		r.misses++
		r.learned = refused - refused>>max(4-r.misses, 1)
	}
	return r.learned > 0
}

// shrink has the next build be smaller than one that Kong has found too large. It reports false if that would not help.
func (g *profileGroup) shrink(b *build) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	if b.applied {
		return false
	}
	before := g.room.learned
	lowered := g.room.lower(int64(b.body.Len()), time.Now())
	g.refusedChanged = g.refusedChanged || lowered || before > 0
	return lowered
}
