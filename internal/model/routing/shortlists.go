package routing

import (
	"slices"

	"github.com/refgate/refgate/internal/model"
)

// shortlists knows how routes that have no part in a contest can decide it under the traditional router.
//
// That router looks up the first wildcard and the first regex in its index that match a request, whichever routes they belong
// to. It then tries the routes that have that very text before all others. So a loser wins if it is on such a shortlist
// and the winner is not. The methods can be called on nil, for the routers that have no shortlists.
type shortlists struct {
	routes []route
	// marked has the paths that are to get a text of their own, which takes them off the shortlists of others.
	marked map[*model.Path]bool
	// leaders has the entry of each wildcard that comes first in the index. It is filled on demand.
	leaders map[*host]*entry
	// holders counts the entries with each regex. It is filled on first use.
	holders map[regexText]int
	// literals has the users' regexes by their text, and is filled on first use. Kong lists one with the prefix that reads the same.
	literals map[string][]*model.Path
}

// regexText is equal for paths that are written as the same regex.
type regexText struct {
	kind    model.PathKind
	capture model.Capture
	value   string
}

func textOf(path *model.Path) regexText {
	if path.Kind == model.SegmentPath && path.Capture == model.NoCapture {
		return regexText{kind: model.ExactPath, value: path.Value}
	}
	return regexText{path.Kind, path.Capture, path.Value}
}

func (s *shortlists) isMarked(path *model.Path) bool {
	return s != nil && (path.Marked || s.marked[path])
}

func (s *shortlists) hasMarks() bool { return s != nil && len(s.marked) > 0 }

func (s *shortlists) mark(path *model.Path) {
	if s == nil {
		return
	}
	if s.marked == nil {
		s.marked = map[*model.Path]bool{}
	}
	s.marked[path] = true
}

// blocker returns the entry that gets the loser's wildcard looked up in place of the winner's, or nil.
func (s *shortlists) blocker(winner, loser *entry) *entry {
	if s == nil || winner.host == loser.host || winner.kinds() != loser.kinds() || !isWildcard(winner.host) || !isWildcard(loser.host) {
		return nil
	}
	if theirs := s.leader(loser.host); !(indexOrder{}).beats(s.leader(winner.host), theirs) {
		return theirs
	}
	return nil
}

func isWildcard(h *host) bool { return hasWildcard(h.name) }

func (s *shortlists) leader(h *host) *entry {
	if s.leaders[h] == nil {
		for _, e := range h.entries {
			for _, candidate := range e.withCopies() {
				s.offerLeader(candidate)
			}
		}
	}
	return s.leaders[h]
}

// offerLeader makes an entry the leader of its host, if it comes before the one that is.
func (s *shortlists) offerLeader(e *entry) {
	if s.leaders == nil {
		s.leaders = map[*host]*entry{}
	}
	if leader := s.leaders[e.host]; leader == nil || (indexOrder{}).beats(e, leader) {
		s.leaders[e.host] = e
	}
}

// forgetLeaders is for when entries have been lifted.
func (s *shortlists) forgetLeaders() {
	if s != nil {
		clear(s.leaders)
	}
}

// mayDecide is quick, and false only if a contest can have no decoys, whatever is marked.
func (s *shortlists) mayDecide(winner, loser *entry) bool {
	if s == nil || winner.kinds() != loser.kinds() {
		return false
	}
	isBelowBarePath := !loser.isPattern() && !loser.captures && len(winner.stem) > len(loser.stem)
	return loser.hasRegex() && !isBelowBarePath || loser.hasPrefix() && len(s.literalsLike(loser)) > 0
}

// decoys returns the paths whose text can put the loser on a shortlist without the winner, until they are marked.
func (s *shortlists) decoys(patterns *Memo, winner, loser *entry) (paths []*model.Path) {
	if s == nil || winner.kinds() != loser.kinds() && len(winner.copies) == 0 {
		return nil
	}
	isSameText := textOf(winner.path) == textOf(loser.path) && !s.isMarked(winner.path)
	if loser.hasRegex() && !s.isMarked(loser.path) {
		isSafe := forAllPieces(patterns, winner, loser, func(w, l piece) bool {
			return !l.isRegex || isSameText && w.isRegex && w.isBare == l.isBare
		})
		if !isSafe && s.countHolders()[textOf(loser.path)] > 1 {
			paths = append(paths, loser.path)
		}
	}
	if loser.hasPrefix() {
		paths = append(paths, slices.DeleteFunc(slices.Clone(s.literalsLike(loser)), s.isMarked)...)
	}
	return paths
}

func (s *shortlists) countHolders() map[regexText]int {
	if s.holders == nil {
		s.holders = map[regexText]int{}
		for i := range s.routes {
			for j := range s.routes[i].entries {
				s.holders[textOf(s.routes[i].entries[j].path)]++
			}
		}
	}
	return s.holders
}

// literalsLike returns the regexes that read the same as an entry's prefix.
func (s *shortlists) literalsLike(e *entry) []*model.Path {
	if s.literals == nil {
		s.literals = map[string][]*model.Path{}
		for i := range s.routes {
			for j := range s.routes[i].entries {
				if other := &s.routes[i].entries[j]; other.kind == model.RegexPath && other.hostIndex == 0 {
					s.literals[other.path.Value] = append(s.literals[other.path.Value], other.path)
				}
			}
		}
	}
	if len(s.literals) > 0 && e.hasRegex() {
		return s.literals[e.stem+"/"]
	}
	return s.literals[e.stem]
}
