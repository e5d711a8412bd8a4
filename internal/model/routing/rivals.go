package routing

import (
	"github.com/refgate/refgate/internal/model"
)

// maxRivals is the most entries that one is compared with. Without a limit, a
// few objects could make the work quadratic, and hold up the changes of all others.
const maxRivals = 1000

// search finds the contests of one entry after another. It remembers
// what it has seen of their broader hosts, which must not change meanwhile.
type search struct {
	*table
	found func(contest)
	// crowded, unless nil, is told of each entry that has more than maxRivals.
	crowded func(*entry)
	// inWholeRun has an entry meet the later ones of its run too. Without it, going through all entries finds each contest once.
	inWholeRun bool

	subtrees map[subtreeKey]*subtree
	// entry is the one whose rivals are being found, and rivals counts them.
	entry  *entry
	rivals int
}

// contests finds those that an entry has in its run, with the shorter paths of its host, and with the entries of broader hosts.
func (s *search) contests(e *entry) {
	s.entry, s.rivals = e, 0
	if e.coveredBy != nil {
		s.found(contest{first: e.coveredBy, second: e, binding: true})
		return
	}
	if e.runIndex > 0 {
		s.meetInRun(e.run.entries[:e.runIndex])
	}
	if s.inWholeRun {
		s.meetInRun(e.run.entries[e.runIndex+1:])
	}
	s.meetInRuns(e.run.parent)
	for _, broader := range e.host.broader {
		above, below := broader.around(e.stem)
		s.meetInRuns(above)
		s.meetBelow(broader, below)
	}
	if s.rivals > maxRivals && s.crowded != nil {
		s.crowded(e)
	}
}

// meetInRuns goes through a run, which may be nil, and its ancestors.
func (s *search) meetInRuns(r *run) {
	for ; r != nil && s.rivals <= maxRivals; r = r.parent {
		s.meetInRun(r.entries)
	}
}

func (s *search) meetInRun(entries []*entry) {
	if len(entries) <= 1 {
		s.meet(entries...)
		return
	}
	for _, part := range s.entry.route.selector.agreeing(entries) {
		s.meet(part...)
	}
}

func (s *search) meet(others ...*entry) {
	for _, other := range others {
		s.rivals++
		if s.rivals > maxRivals {
			return
		}
		if c, ok := s.contestOf(s.entry, other); ok {
			s.found(c)
		}
	}
}

// subtree sums up the entries of a broader host that lie below one path. Each of thousands of
// hosts may have the path "/", and a wildcard thousands of paths, so they cannot all meet.
type subtree struct {
	// strongest is the simple entry that is hardest to beat. Whatever beats it beats the other simple ones.
	strongest *entry
	// special are the entries that it does not stand for.
	special []*entry
	// byBackend has the simple entries, for the findings about a backend that is reached past its guard.
	byBackend map[*model.Backend][]*entry
}

// subtreeKey is equal for entries that fare alike against a subtree.
type subtreeKey struct {
	broader        *host
	kind           model.PathKind
	capture        model.Capture
	path           string
	class          model.Class
	scheme         scheme
	exactHostsOnly bool
}

// meetBelow goes through the entries of a broader host whose stems continue that of the entry.
// The first entry of a kind meets them all. The later ones meet only those that can make a difference.
func (s *search) meetBelow(broader *host, below []*entry) {
	const few = 8
	e := s.entry
	if e.path.Kind == model.ExactPath {
		return
	}
	if len(below) <= few || !e.isSimple() || e.isPattern() || e.route.spansLayers {
		s.meet(below...)
		return
	}
	key := subtreeKey{broader, e.path.Kind, e.path.Capture, e.path.Value, e.route.Precedence.Class, e.scheme, e.exactHostsOnly}
	tree := s.subtrees[key]
	if tree == nil {
		if s.subtrees == nil {
			s.subtrees = map[subtreeKey]*subtree{}
		}
		s.subtrees[key] = s.meetAll(below)
		return
	}
	if tree.strongest != nil {
		s.meet(tree.strongest)
	}
	s.meet(tree.special...)
	if e.route.Backend != nil {
		s.meet(tree.byBackend[e.route.Backend]...)
	}
}

func (s *search) meetAll(below []*entry) *subtree {
	tree := &subtree{byBackend: map[*model.Backend][]*entry{}}
	for _, other := range below {
		c, ok := s.contestOf(s.entry, other)
		switch {
		case !ok && other.conditions == noConditions:
			continue
		case !ok || !c.binding || !other.isSimple() || len(other.copies) > 0 || s.needsSpecialCheck(c):
			tree.special = append(tree.special, other)
		default:
			if tree.strongest == nil || s.router.isStronger(other, tree.strongest) {
				tree.strongest = other
			}
			if len(other.route.Plugins) > 0 {
				tree.byBackend[other.route.Backend] = append(tree.byBackend[other.route.Backend], other)
			}
		}
		if ok {
			s.found(c)
		}
	}
	return tree
}
