package routing

import (
	"encoding/binary"
	"slices"
	"sort"
	"strings"
)

// run is the entries of a host that have one stem.
type run struct {
	// entries are sorted by their selector, and then in the order.
	entries []*entry
	// start is the index of the first among the entries of the host.
	start int
	// parent has the longest stem that this one starts with. It may be nil.
	parent *run
}

func (r *run) stem() string { return r.entries[0].stem }

// sortEntries also sets apart the entries that an earlier one covers. Nothing needs to be compared with those but that one.
func (t *table) sortEntries(h *host) {
	if len(h.entries) == 1 {
		return
	}
	sortByStem(h.entries)
	reachable, start := h.entries[:0], 0
	for _, e := range h.entries {
		if n := len(reachable); n > 0 && (reachable[n-1].stem != e.stem || reachable[n-1].route.selector.compare(e.route.selector) != 0) {
			start = n
		}
		earlier := reachable[start:min(len(reachable), start+maxRivals)]
		if i := slices.IndexFunc(earlier, func(other *entry) bool { return t.supersedes(other, e) }); i >= 0 {
			e.coveredBy = earlier[i]
			h.covered = append(h.covered, e)
		} else {
			reachable = append(reachable, e)
		}
	}
	h.entries = reachable
}

// sortByStem sorts the entries of a host by stem, then by selector, and then in the order.
func sortByStem(entries []*entry) {
	// The stems lie all over memory, so eight bytes of each go beside its entry: the first in which they are not all alike.
	type keyed struct {
		key   uint64
		entry *entry
	}
	common := entries[0].stem
	for _, e := range entries {
		for !strings.HasPrefix(e.stem, common) {
			common = common[:min(len(common)-1, len(e.stem))]
		}
	}
	list := make([]keyed, len(entries))
	for i, e := range entries {
		var key [8]byte
		copy(key[:], e.stem[len(common):])
		list[i] = keyed{binary.BigEndian.Uint64(key[:]), e}
	}
	slices.SortFunc(list, func(a, b keyed) int {
		if a.key != b.key {
			return firstIf(a.key < b.key)
		}
		if order := strings.Compare(a.entry.stem, b.entry.stem); order != 0 {
			return order
		}
		if order := a.entry.route.selector.compare(b.entry.route.selector); order != 0 {
			return order
		}
		return compare(a.entry, b.entry)
	})
	for i := range list {
		entries[i] = list[i].entry
	}
}

// findRuns takes the host's runs from the spare capacity of a list, and returns the list.
func (h *host) findRuns(all []run) []run {
	first := len(all)
	var last *run
	for i, e := range h.entries {
		if last == nil || last.stem() != e.stem {
			all = append(all, run{start: i, parent: last.above(e.stem)})
			last = &all[len(all)-1]
		}
		last.entries = h.entries[last.start : i+1]
		e.run, e.runIndex = last, int32(i-last.start)
	}
	h.runs = all[first:]
	return all
}

// above returns the run, or else its nearest ancestor, whose stem starts a text. It may return nil, and r may be nil.
func (r *run) above(text string) *run {
	for r != nil && !strings.HasPrefix(text, r.stem()) {
		r = r.parent
	}
	return r
}

// around returns the run with the longest stem that starts a text, or nil, and the entries whose stems continue that text.
func (h *host) around(text string) (above *run, below []*entry) {
	next := sort.Search(len(h.runs), func(i int) bool { return h.runs[i].stem() > text })
	if next > 0 {
		above = h.runs[next-1].above(text)
	}
	if next == len(h.runs) {
		return above, nil
	}
	below = h.entries[h.runs[next].start:]
	return above, below[:sort.Search(len(below), func(i int) bool { return !strings.HasPrefix(below[i].stem, text) })]
}
