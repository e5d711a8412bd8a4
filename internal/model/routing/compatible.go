package routing

import "math/bits"

// compatible is the router traditional_compatible. It computes a priority for each piece.
//
// Kong means to shift the number of kinds of condition by 61 bits, that of headers by 52 and the regex priority by 19.
// It does so in signed 32-bit arithmetic, so the three overlap, and a regex priority can make up for the other two.
type compatible struct{ patterns *Memo }

func (c compatible) beats(winner, loser *entry) bool {
	return forAllPieces(c.patterns, winner, loser, func(w, l piece) bool {
		if l.overflows() {
			return false
		}
		own, theirs := compatiblePriority(w), compatiblePriority(l)
		return own > theirs || own == theirs && w.isRegex && l.isRegex && isListedFirst(winner, loser)
	})
}

func (compatible) isStronger(a, b *entry) bool {
	return compatiblePriority(a.strongestPiece()) > compatiblePriority(b.strongestPiece())
}

// levelsAbove has none that overflows.
func (compatible) levelsAbove(winner, loser *entry) []int64 {
	const belowKinds, belowSign = 1<<10 - 1, 1<<12 - 1
	taken := int64(compatiblePriority(loser.strongestPiece()) >> 19)
	return []int64{winner.level, taken&belowKinds + 1, min(taken&belowSign+1, belowSign)}
}

func compatiblePriority(p piece) uint64 {
	var high uint64
	if p.exactHostsOnly {
		high |= 1 << 60
	}
	if p.isRegex {
		high |= 1 << 51
	}
	return high | uint64(p.lowBits())
}

func (p piece) lowBits() int32 {
	low := int32(bits.OnesCount(p.kinds()))<<29 | int32(min(len(p.conditions.Headers), 255))<<20 | int32(p.length)
	if p.isRegex {
		low |= int32(p.level) << 19
	}
	return low
}

// overflows reports whether the piece's priority is negative. LuaJIT's interpreter and its compiled code turn that into
// different large numbers. So the piece goes before all that do not overflow, and has no order among those that do.
func (p piece) overflows() bool { return p.lowBits() < 0 }
