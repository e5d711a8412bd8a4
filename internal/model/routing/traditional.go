package routing

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// traditional is Kong's Lua router. It has a category for each set of kinds of condition, and tries those with more kinds first.
// Within a category it goes by the order of its index, except that it tries a shortlist first: see [shortlists].
type traditional struct{ patterns *Memo }

func (t traditional) beats(winner, loser *entry) bool {
	if own, theirs := winner.kinds(), loser.kinds(); own != theirs {
		return cmp.Or(cmp.Compare(bits.OnesCount(own), bits.OnesCount(theirs)), cmp.Compare(own, theirs)) > 0
	}
	if winner.host != loser.host && layerOf(loser.host.name) == exactLayer { // The shortlist may be the routes that name that host.
		return false
	}
	// Or it may be the routes that name one of the request's headers.
	hasOwnHeader := slices.ContainsFunc(loser.conditions.Headers, func(header model.FieldMatch) bool {
		_, shared := fieldNamed(winner.conditions.Headers, header.Name)
		return !shared
	})
	return !hasOwnHeader && forAllPieces(t.patterns, winner, loser, func(w, l piece) bool {
		// Or it may be those that have the first regex which matches, or else the longest prefix.
		return compareInIndex(w, l) > 0 && (w.isRegex || !l.isRegex && w.length >= l.length)
	})
}

func (traditional) isStronger(a, b *entry) bool { return indexOrder{}.beats(a, b) }

func (traditional) levelsAbove(winner, loser *entry) []int64 {
	return indexOrder{}.levelsAbove(winner, loser)
}

// indexOrder is the order in which the traditional router lists all pieces, whatever their category or path.
type indexOrder struct{}

func (indexOrder) beats(winner, loser *entry) bool {
	return compareInIndex(winner.strongestPiece(), loser.strongestPiece()) > 0
}

func (o indexOrder) isStronger(a, b *entry) bool { return o.beats(a, b) }

func (indexOrder) levelsAbove(winner, loser *entry) []int64 {
	return []int64{winner.level, min(loser.level+1, math.MaxInt32)}
}

// compareInIndex is positive if a comes first.
func compareInIndex(a, b piece) int {
	if order := cmp.Or(cmp.Compare(a.weight(), b.weight()), len(a.conditions.Headers)-len(b.conditions.Headers)); order != 0 {
		return order
	}
	if a.isRegex {
		return cmp.Compare(a.level, b.level)
	}
	return a.length - b.length
}

func (p piece) weight() uint { return bitIf(p.isRegex, 1) | bitIf(p.exactHostsOnly, 2) }
