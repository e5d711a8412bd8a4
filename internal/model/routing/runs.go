package routing

import (
	"slices"
	"sort"
	"strings"
)

// run is the entries of a host that have one stem.
type run struct {
	stem string
	// entries are sorted by their selector, and then in the order.
	entries []*entry
	// start is the index of the first among the sorted entries of the host.
	start int
	// parent has the longest stem that this one starts with. It may be nil.
	parent *run
}

// findRuns sorts the entries of a host into runs. It takes those from the spare capacity of a list, and returns the list.
// An entry that an earlier one covers is in no run, since it needs to be compared with nothing but that one.
func (t *table) findRuns(h *host, runs []run) []run {
	first := len(runs)
	if len(h.entries) == 1 {
		runs = append(runs, run{stem: h.entries[0].stem, entries: h.entries})
		h.sorted, h.runs, h.entries[0].run = h.entries, runs[first:], &runs[first]
		return runs
	}

	h.sorted = make([]*entry, 0, len(h.entries))
	var last *run
	alike := 0 // Those from this index of the run on have one selector.
	for _, next := range sortByStem(h.entries) {
		e := next.entry
		switch {
		case last == nil || last.stem != next.stem:
			runs = append(runs, run{stem: next.stem, start: len(h.sorted), parent: last.above(next.stem)})
			last, alike = &runs[len(runs)-1], 0
		case last.entries[alike].route.selector.compare(e.route.selector) != 0:
			alike = len(last.entries)
		}
		earlier := last.entries[alike:min(len(last.entries), alike+maxRivals)]
		if i := slices.IndexFunc(earlier, func(other *entry) bool { return t.supersedes(other, e) }); i >= 0 {
			e.coveredBy, h.covered = earlier[i], append(h.covered, e)
			continue
		}
		e.run, e.runIndex = last, int32(len(last.entries))
		h.sorted = append(h.sorted, e)
		last.entries = h.sorted[last.start:]
	}
	h.runs = runs[first:]
	return runs
}

type stemmed struct {
	stem  string
	entry *entry
}

// sortByStem sorts by stem, then by selector, and then in the order.
// The stems lie all over memory, and reading them there would take most of the time. So it works on copies that lie side by side.
func sortByStem(entries []*entry) []stemmed {
	size := 0
	for _, e := range entries {
		size += len(e.stem)
	}
	var copies strings.Builder
	copies.Grow(size)
	list := make([]stemmed, len(entries))
	for i, e := range entries {
		start := copies.Len()
		copies.WriteString(e.stem)
		e.stem = copies.String()[start:]
		list[i] = stemmed{e.stem, e}
	}
	slices.SortFunc(list, func(a, b stemmed) int {
		if order := strings.Compare(a.stem, b.stem); order != 0 {
			return order
		}
		if order := a.entry.route.selector.compare(b.entry.route.selector); order != 0 {
			return order
		}
		return compare(a.entry, b.entry)
	})
	return list
}

// above returns the run, or else its nearest ancestor, whose stem starts a text. It may return nil, and r may be nil.
func (r *run) above(text string) *run {
	for r != nil && !strings.HasPrefix(text, r.stem) {
		r = r.parent
	}
	return r
}

// around returns the run with the longest stem that starts a text, or nil, and the entries whose stems continue that text.
func (h *host) around(text string) (above *run, below []*entry) {
	next := sort.Search(len(h.runs), func(i int) bool { return h.runs[i].stem > text })
	if next > 0 {
		above = h.runs[next-1].above(text)
	}
	if next == len(h.runs) {
		return above, nil
	}
	below = h.sorted[h.runs[next].start:]
	return above, below[:sort.Search(len(below), func(i int) bool { return !strings.HasPrefix(below[i].stem, text) })]
}
