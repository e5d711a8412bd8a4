package reftrack

// Stats describe a tracker at one moment.
type Stats struct {
	// References counts the distinct referenced objects in each state.
	References map[State]int
	// Held counts the objects of each kind that are held, and HeldBytes is their size.
	Held      map[Kind]int
	HeldBytes int64
	// Referrers counts the referrers that have a reference.
	Referrers int
	// Watches counts the watches that run.
	Watches int
	// Behind counts the references whose watch has broken, until it has resumed or they have been read again.
	Behind int
	Counters
}

// Counters are totals since a tracker was made.
type Counters struct {
	// PresentReads, AbsentReads and FailedReads count reads by their outcome.
	PresentReads, AbsentReads, FailedReads uint64
	// DroppedEvents counts watch events about objects that nobody references.
	DroppedEvents uint64
	// SignsOfRestore counts how often a watch has found the server's history changed. One restore of etcd may give many.
	SignsOfRestore uint64
}

// Stats returns the current figures. It takes time in proportion to the references.
func (t *Tracker) Stats() Stats {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := Stats{
		References: map[State]int{},
		Held:       map[Kind]int{},
		Referrers:  len(t.referrers),
		Watches:    len(t.streams),
		Counters:   t.counts,
	}
	for ref, e := range t.entries {
		s.References[e.result.State]++
		if e.isBehindLocked() {
			s.Behind++
		}
		if e.result.State == Present {
			s.Held[ref.Kind]++
			s.HeldBytes += e.result.Object.size()
		}
	}
	return s
}
