package routing

import "github.com/refgate/refgate/internal/model"

// piece is one item in the paths of a traditional route. Each has its own rank.
// A SegmentPath takes two: the prefix "/a/", and the regex "/a$". Any other path takes one.
type piece struct {
	*entry
	isRegex bool
	// length is that of a prefix, and 0 for a regex.
	length int
	// isBare means that the piece matches the path's value alone, and isBelow that it matches all but that.
	isBare, isBelow bool
}

// pieces returns those of an entry, in a list that it fills.
func (e *entry) pieces(list *[2]piece) []piece {
	prefix := piece{entry: e, isRegex: e.promoted}
	switch {
	case e.isPattern(), e.captures:
		list[0] = piece{entry: e, isRegex: true}
		return list[:1]
	case e.kind == model.ExactPath:
		list[0] = piece{entry: e, isRegex: true, isBare: true}
		return list[:1]
	case e.kind == model.SegmentPath && e.stem != "/":
		prefix.isBelow, prefix.length = true, len(e.stem)+1
	default:
		prefix.length = len(e.stem)
	}
	if prefix.isRegex {
		prefix.length = 0
	}
	list[0], list[1] = prefix, piece{entry: e, isRegex: true, isBare: true}
	if prefix.isBelow {
		return list[:2]
	}
	return list[:1]
}

// hasPrefix reports whether promotion would change the entry.
func (e *entry) hasPrefix() bool {
	return !e.promoted && !e.captures && (e.kind == model.SegmentPath || e.kind == model.BytePath)
}

// hasRegex reports whether a regex priority makes a difference to the entry.
func (e *entry) hasRegex() bool {
	return !e.hasPrefix() || e.kind == model.SegmentPath && e.stem != "/"
}

// forAllPieces reports whether a test holds for each two pieces of the entries that one path can match. The entries overlap.
func forAllPieces(patterns *Memo, a, b *entry, holds func(a, b piece) bool) bool {
	var own, theirs [2]piece
	for _, p := range a.pieces(&own) {
		for _, q := range b.pieces(&theirs) {
			if !holds(p, q) && p.reaches(q, patterns) && q.reaches(p, patterns) {
				return false
			}
		}
	}
	return true
}

// reaches is false if the other piece is a bare path that p does not match.
func (p piece) reaches(other piece, patterns *Memo) bool {
	switch text := other.stem; {
	case !other.isBare:
		return true
	case p.isBare:
		return text == p.stem
	case p.isBelow && text == p.stem:
		return false
	default:
		matches, known := patterns.matches(p.entry, text)
		return matches || !known
	}
}

// strongestPiece returns the entry's regex, if it has one.
func (e *entry) strongestPiece() piece {
	var list [2]piece
	pieces := e.pieces(&list)
	return pieces[len(pieces)-1]
}

// The kinds of condition, with the weights that the traditional router gives them.
const (
	kindSNI = 1 << iota
	kindMethod
	kindPath
	kindHeader
	kindHost
)

// kinds returns the kinds of condition that the entry's route has in Kong.
func (e *entry) kinds() uint {
	c := e.conditions
	return kindPath | bitIf(e.hasHosts, kindHost) |
		bitIf(len(c.Headers) > 0, kindHeader) | bitIf(len(c.Methods) > 0, kindMethod) | bitIf(len(c.SNIs) > 0, kindSNI)
}

func bitIf(condition bool, bit uint) uint {
	if condition {
		return bit
	}
	return 0
}
