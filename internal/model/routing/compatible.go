package routing

import (
	"cmp"
	"math/bits"
)

// compatible is the router traditional_compatible. It computes a priority for each piece.
type compatible struct{ patterns *Memo }

func (c compatible) beats(winner, loser *entry) bool {
	return forAllPieces(c.patterns, winner, loser, func(w, l piece) bool {
		own, theirs := compatiblePriority(w), compatiblePriority(l)
		return own > theirs || own == theirs && w.isRegex && l.isRegex && isListedFirst(winner, loser)
	})
}

func (compatible) isStronger(a, b *entry) bool {
	return compatiblePriority(a.strongestPiece()) > compatiblePriority(b.strongestPiece())
}

// levelsAbove has none for a winner with fewer conditions. A regex priority
// could make up for those, but only because of the fault in Kong's arithmetic.
func (compatible) levelsAbove(winner, loser *entry) []int64 {
	ownHeaders, theirHeaders := len(winner.conditions.Headers), len(loser.conditions.Headers)
	if cmp.Or(bits.OnesCount(winner.kinds())-bits.OnesCount(loser.kinds()), ownHeaders-theirHeaders) < 0 {
		return nil
	}
	const belowKinds, all = 1<<10 - 1, 1<<13 - 1
	taken := int64(compatiblePriority(loser.strongestPiece()) >> 19)
	return []int64{winner.level, taken&belowKinds + 1, taken&all + 1}
}

// compatiblePriority is what Kong computes. It means to shift the number of kinds by 61 bits, that of headers by 52 and
// the regex priority by 19, but does so in signed 32-bit arithmetic. So they overlap, and an overflow sets the upper half.
func compatiblePriority(p piece) uint64 {
	low := int32(bits.OnesCount(p.kinds()))<<29 | int32(min(len(p.conditions.Headers), 255))<<20 | int32(p.length)
	var high uint64
	if p.exactHostsOnly {
		high |= 1 << 60
	}
	if p.isRegex {
		high |= 1 << 51
		low |= int32(p.level) << 19
	}
	return high | uint64(low)
}
