package dataplane

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/refgate/refgate/internal/kongconfig"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/translate"
)

// lane is the Kongs of a fleet that have one profile, and so get the same bytes.
// A fleet has more than one only while Kong is being upgraded or reconfigured.
type lane struct {
	fleet   *Fleet
	profile kongconfig.Profile
	members int // The fleet's lock guards it.

	mu       sync.Mutex
	memo     translate.Memo
	encoder  kongconfig.Encoder
	build    *build
	stale    bool // The build predates a change to aside or retained.
	aside    map[translate.Unit]string
	retained translate.Retained
	accepted unitSet         // The units of the newest build that a Kong took.
	taken    int             // Its sequence number.
	reported int             // The sequence number of the newest build that was reported.
	heard    bool            // Whether the fleet passed that report on.
	silent   map[*Admin]bool // The members whose last push got no verdict.
}

// build is one translation, ready to be sent.
type build struct {
	input    translate.Input
	result   *translate.Result
	body     []byte
	hash     string
	sequence int
	units    unitSet
	setAside int // How many objects have a unit set aside.

	// The lane's lock guards these.
	applied   bool
	refusedBy map[*Admin]bool
}

// unitSet is the sorted hashes of some units. The units themselves would double the memory of a build.
type unitSet []uint64

var unitSeed = maphash.MakeSeed()

func (s unitSet) has(u translate.Unit) bool {
	_, found := slices.BinarySearch(s, maphash.Comparable(unitSeed, u))
	return found
}

func (b *build) has(u translate.Unit) bool { return b.units.has(u) }

// current returns the build for the store's present state, or nil while that is
// loading, and a channel that the next change closes. Translating only when asked
// is what makes a burst of changes cost one translation.
func (l *lane) current() (*build, <-chan struct{}, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	snapshot, changed := l.fleet.store.Snapshot()
	if snapshot.Phase == store.Loading {
		return nil, changed, nil
	}
	if b := l.build; b != nil && b.input.Snapshot == snapshot && !l.stale && (b.result.ValidUntil.IsZero() || time.Now().Before(b.result.ValidUntil)) {
		l.fleet.observer.Reused()
		return b, changed, nil
	}
	err := l.rebuildLocked(snapshot)
	return l.build, changed, err
}

func (l *lane) rebuildLocked(snapshot *store.Snapshot) (err error) {
	b := &build{input: translate.Input{Snapshot: snapshot, Now: time.Now(), Kong: l.profile, Options: l.fleet.opts.Translate, Retained: l.retained}}
	if l.build != nil {
		b.sequence, b.units = l.build.sequence, make(unitSet, 0, len(l.build.units))
	}
	b.sequence++

	// What is not asked about again has been edited or removed, and is forgotten.
	stillAside := map[translate.Unit]string{}
	in := b.input
	in.Memo = &l.memo
	in.SetAside = func(u translate.Unit) (string, bool) {
		cause, aside := l.aside[u]
		if aside {
			stillAside[u] = cause
		} else {
			b.units = append(b.units, maphash.Comparable(unitSeed, u))
		}
		return cause, aside
	}
	b.result = translate.Translate(in)
	if b.body, err = l.encoder.Encode(b.result.Config); err != nil {
		return err
	}
	b.hash, b.setAside = kongconfig.Hash(b.body), countSources(stillAside)
	slices.Sort(b.units)
	l.build, l.aside, l.stale = b, stillAside, false
	l.fleet.observer.Translated(b.result, time.Since(b.input.Now))
	return nil
}

func countSources(units map[translate.Unit]string) int {
	sources := map[translate.Unit]bool{}
	for u := range units {
		sources[translate.Unit{Source: u.Source}] = true
	}
	return len(sources)
}

// markApplied records that a Kong has the build.
func (l *lane) markApplied(b *build) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// A replica that fails quickly may have reported a later build already. What this one retains counts all the same.
	isNews := b.sequence > l.taken
	if isNews {
		l.acceptLocked(b)
	}
	if b.sequence >= l.reported && (isNews || !l.heard) {
		l.reportLocked(b)
	}
}

func (l *lane) acceptLocked(b *build) {
	b.applied, l.taken, l.accepted, l.retained = true, b.sequence, b.units, b.result.Retained
	// A later build that found something broken was made without this one to fall back on.
	l.stale = l.stale || l.build != b && len(l.build.result.Findings) > 0
	// What one replica refused and another takes is not the object's fault.
	before := len(l.aside)
	maps.DeleteFunc(l.aside, func(u translate.Unit, _ string) bool { return b.has(u) })
	l.stale = l.stale || len(l.aside) < before
}

// markSilent records whether a Kong has failed to say what it makes of a config.
func (l *lane) markSilent(kong *Admin, silent bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if delete(l.silent, kong); !silent {
		return
	}
	if l.silent == nil {
		l.silent = map[*Admin]bool{}
	}
	l.silent[kong] = true
}

// markUnapplied lets the findings of a build be heard although no Kong has taken it.
func (l *lane) markUnapplied(b *build) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if b.sequence > l.reported {
		l.reportLocked(b)
	}
}

func (l *lane) reportLocked(b *build) {
	l.reported = b.sequence
	l.heard = l.fleet.report(l, Report{Snapshot: b.input.Snapshot, Result: b.result, Applied: b.applied, SetAside: b.setAside})
}

// markRefused records a refusal, and returns the units that Kong took before.
func (l *lane) markRefused(b *build, by *Admin) unitSet {
	l.mu.Lock()
	defer l.mu.Unlock()
	if b.refusedBy == nil {
		b.refusedBy = map[*Admin]bool{}
	}
	b.refusedBy[by] = true
	return l.accepted
}

// setAside takes culprits out of later builds, and reports whether it took any.
// A unit that has been accepted goes only when every Kong that answers refuses it: one
// bad replica must neither take it from the rest, nor keep them waiting for its verdict.
func (l *lane) setAside(b *build, culprits map[translate.Unit]string) (took bool) {
	members := l.fleet.membersOf(l)
	l.mu.Lock()
	defer l.mu.Unlock()
	for kong := range l.silent {
		if !b.refusedBy[kong] {
			members--
		}
	}
	for u, cause := range culprits {
		if !l.accepted.has(u) || len(b.refusedBy) >= members {
			l.aside[u], l.stale, took = cause, true, true
		}
	}
	return took
}
