package reftrack

import (
	"errors"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var errDown = errors.New("connection refused")

// backUp returns a function that brings the present state back, in a server that has just started and is not reached yet.
func (r rig) backUp() (restore func()) {
	var saved fakeAPI
	r.with(func() {
		saved.version, saved.objects, saved.stamps = r.version, maps.Clone(r.objects), maps.Clone(r.stamps)
	})
	return func() {
		r.cut(errDown)
		pass(10 * time.Second)
		r.with(func() {
			r.version, r.oldest, r.history = saved.version, saved.version, nil
			r.objects, r.stamps = maps.Clone(saved.objects), maps.Clone(saved.stamps)
		})
	}
}

func (r rig) writeElsewhere(times int) {
	for range times {
		r.set(secret("elsewhere/unreferenced"), "1")
	}
}

func TestARestoreIsNoticedWhereverTheVersionHasGot(t *testing.T) {
	for name, writes := range map[string]int{"behind": 0, "level": 2, "ahead": 20} {
		t.Run(name, func(t *testing.T) {
			inBothModes(t, Options{}, func(t *testing.T, r rig) {
				deleted := secret("a/deleted")
				r.set(one, "backed up")
				r.set(two, "backed up")
				r.set(deleted, "backed up")
				r.track("x", one, two, deleted)
				restore := r.backUp()
				r.set(deleted, "")
				r.writeElsewhere(1)
				r.set(one, "lost")

				restore()
				r.set(two, "rotated")
				r.writeElsewhere(writes)
				assert.Equal(t, 3, r.Stats().Behind)
				r.cut(nil)
				pass(time.Minute)
				assert.Equal(t, []string{"backed up", "rotated", "backed up"}, []string{r.value(one), r.value(two), r.value(deleted)})
				assert.Positive(t, r.Stats().SignsOfRestore)
				assert.Zero(t, r.Stats().Behind)

				r.set(one, "later")
				assert.Equal(t, "later", r.value(one))
			})
		})
	}
}

func TestARestoreIsNoticedWhenTheSameObjectGetsTheSameVersionAgain(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "backed up")
		r.track("x", one)
		restore := r.backUp()
		r.set(one, "lost")
		restore()
		r.set(one, "other")
		r.cut(nil)
		pass(time.Minute)
		assert.Equal(t, "other", r.value(one))
	})
}

func TestARestoreIsNoticedByAWatchThatHasSeenNothing(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		restore := r.backUp()
		r.writeElsewhere(5)
		r.track("x", one)
		restore()
		r.set(one, "created")
		r.writeElsewhere(10)
		r.cut(nil)
		pass(time.Minute)
		assert.Equal(t, "created", r.value(one))
	})
}

func TestWhatIsReadAfterARestoreDoesNotVouchForIt(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "backed up")
		restore := r.backUp()
		r.set(one, "lost")
		r.writeElsewhere(5)
		r.track("x", one)
		restore()
		r.writeElsewhere(2)
		r.set(two, "new")
		r.writeElsewhere(10)
		r.track("y", two)
		r.cut(nil)
		pass(time.Minute)
		assert.Equal(t, "backed up", r.value(one))
	})
}

func TestRenewalsCutsAndOutagesCostNoReads(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "1")
		r.writeElsewhere(3)
		r.track("x", one)
		for range 10 {
			pass(time.Minute)
			r.cut(nil)
		}
		r.cut(errDown)
		pass(time.Minute)
		r.cut(nil)
		pass(time.Minute)
		r.with(func() { r.oldest = r.version }) // A renewal needs no witness.
		pass(time.Hour)
		assert.Equal(t, 1, r.readsOf(one))
		assert.Zero(t, r.Stats().SignsOfRestore)
	})
}

func TestCutsWithoutProofCostOneReadForEachRenewalPeriod(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "1")
		r.with(func() { r.oldest = r.version })
		r.track("x", one)
		for began := time.Now(); time.Since(began) < 4*time.Minute; {
			for r.openWatches() == 0 { // A watch that is cut as it opens would count as an outage.
				pass(time.Second)
			}
			pass(10 * time.Second)
			r.cut(nil)
		}
		require.Equal(t, 2, r.readsOf(one), "the first read, and one after the first cut")
		pass(time.Hour)
		assert.Equal(t, 3, r.readsOf(one), "the later cuts are made up for, once")
	})
}
