package hostlease

import (
	"maps"
	"slices"
	"time"

	"github.com/refgate/refgate/internal/model/ownership"
)

// releaseDelay is how long a hold outlasts its last claim. Without it, a namespace that waits for a host would get it in the
// middle of a kubectl replace --force, or from a replica whose watch has yet to deliver what another replica has recorded.
const releaseDelay = 5 * time.Second

type holdSet map[ownership.Hold]bool

func setOf(holds []ownership.Hold) holdSet {
	set := make(holdSet, len(holds))
	for _, hold := range holds {
		set[hold] = true
	}
	return set
}

func (s holdSet) sorted() []ownership.Hold {
	return slices.SortedFunc(maps.Keys(s), ownership.Hold.Compare)
}

// ledger follows each hold from its first claim to its release. It does no I/O.
type ledger struct {
	// agreed is what the Lease had when it was last read or written.
	agreed holdSet
	// granted has what this process has granted and not released. claimed is the part of it that is in the newest build.
	granted, claimed holdSet
	// sequence is that of the graph of the newest build.
	sequence uint64
	// vacated says since when Kong has had a config without each hold that nobody claims.
	vacated map[ownership.Hold]time.Time
	// revision changes when the same graph may give other owners.
	revision uint64
}

func newLedger() *ledger {
	return &ledger{granted: holdSet{}, vacated: map[ownership.Hold]time.Time{}}
}

func (l *ledger) record() ownership.Record {
	remembered := holdSet{}
	for hold := range l.granted {
		if !l.agreed[hold] {
			remembered[hold] = true
		}
	}
	return ownership.Record{Agreed: l.agreed.sorted(), Remembered: remembered.sorted()}
}

// adopt takes what another process has written. The next build shows which of our own holds still stand beside it.
func (l *ledger) adopt(holds []ownership.Hold) {
	agreed := setOf(holds)
	if l.agreed == nil || !maps.Equal(agreed, l.agreed) {
		l.agreed = agreed
		l.revision++
	}
}

// built takes the holds of a build, and reports whether that was made from the current record and graph.
func (l *ledger) built(sequence, revision uint64, holds []ownership.Hold) bool {
	if sequence < l.sequence {
		return false
	}
	l.sequence, l.claimed = sequence, setOf(holds)
	for _, hold := range holds {
		l.granted[hold] = true
		delete(l.vacated, hold)
	}
	return revision == l.revision
}

// applied starts the delay of the holds that nobody claims.
func (l *ledger) applied(now time.Time) {
	for _, set := range []holdSet{l.agreed, l.granted} {
		for hold := range set {
			if _, known := l.vacated[hold]; !known && !l.claimed[hold] {
				l.vacated[hold] = now
			}
		}
	}
}

// postpone starts each delay again. A restore of etcd brings back a hold together
// with its claim, and the hold is read at once, while the claim waits for its watch.
func (l *ledger) postpone(now time.Time) {
	for hold := range l.vacated {
		l.vacated[hold] = now
	}
}

// release forgets the holds whose delay is over. One that is in the Lease stands until it is gone from there.
func (l *ledger) release(now time.Time) {
	for hold := range l.vacated {
		if !l.isDue(hold, now) {
			continue
		}
		if l.granted[hold] {
			delete(l.granted, hold)
			l.revision++
		}
		if !l.agreed[hold] {
			delete(l.vacated, hold)
		}
	}
}

func (l *ledger) isDue(hold ownership.Hold, now time.Time) bool {
	since, isVacated := l.vacated[hold]
	return isVacated && now.Sub(since) >= releaseDelay
}

// wanted returns what the Lease should have.
func (l *ledger) wanted(now time.Time) holdSet {
	wanted := maps.Clone(l.claimed)
	if wanted == nil {
		wanted = holdSet{}
	}
	for hold := range l.agreed {
		if !l.isDue(hold, now) {
			wanted[hold] = true
		}
	}
	return wanted
}

// written takes what this process has put into the Lease. New holds change no build, since they came from one.
func (l *ledger) written(holds holdSet) {
	for hold := range l.agreed {
		if !holds[hold] {
			l.revision++
			break
		}
	}
	l.agreed = holds
}
