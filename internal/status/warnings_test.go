package status

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/model"
	"github.com/refgate/refgate/internal/store"
)

// process drives one process's warnings with a clock of its own.
type process struct {
	*warnings
	now time.Time
}

func startProcess(v *view, recorded []recordedWarning, complete bool) *process {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	return &process{warnings: newWarnings(v, record{warnings: recorded, complete: complete}, now), now: now}
}

// after lets time pass, shows a view, and makes the writes that are due.
func (p *process) after(passed time.Duration, v *view) (writes []write) {
	p.now = p.now.Add(passed)
	for _, key := range p.update(v, p.now) {
		done := p.open[key].due
		writes = append(writes, done)
		p.written(key, done)
	}
	return writes
}

var (
	auth    = newPlugin("auth")
	warned  = []write{writeWarning}
	cleared = []write{writeCleared}
)

func brokenView(messages ...string) *view {
	return viewOf(findingsOn(auth, model.Broken, messages...), auth)
}

// warnedProcess has written a Warning for each finding of the view.
func warnedProcess(t *testing.T, v *view) *process {
	p := startProcess(v, nil, true)
	require.Contains(t, p.after(0, v), writeWarning)
	return p
}

func TestEachFaultIsClearedOnceAndLeavesNothing(t *testing.T) {
	p := warnedProcess(t, brokenView("a", "b"))
	assert.Equal(t, cleared, p.after(time.Second, brokenView("b")))
	assert.Len(t, p.recorded(), 1)
	assert.Empty(t, p.after(time.Second, brokenView("b")))

	assert.Equal(t, cleared, p.after(time.Second, brokenView()))
	assert.Empty(t, p.open)
	assert.Equal(t, warned, p.after(time.Second, brokenView("a")), "a fault that returns")
}

func TestLastingFindingIsRenewedUnlessItsObjectIsGone(t *testing.T) {
	p := warnedProcess(t, brokenView("a"))
	assert.Empty(t, p.after(eventRenewal, brokenView("a")))
	assert.Equal(t, warned, p.after(time.Second, brokenView("a")))

	stale := viewOf(findingsOn(auth, model.Broken, "a")) // Kong is down, so no newer report comes.
	assert.Empty(t, p.after(2*eventRenewal, stale))
}

func TestDeletedObjectIsNotClearedAndLeavesNothing(t *testing.T) {
	successor := newPlugin("auth")
	successor.UID = "another"
	for name, v := range map[string]*view{"deleted": viewOf(nil), "created again": viewOf(nil, successor)} {
		t.Run(name, func(t *testing.T) {
			p := warnedProcess(t, brokenView("a", "b"))
			require.Equal(t, cleared, p.after(time.Second, brokenView("a")))
			restarted := startProcess(v, p.recorded(), true)
			for _, p := range []*process{p, restarted} {
				assert.Empty(t, p.after(time.Second, v))
				assert.Empty(t, p.open)
			}
		})
	}
}

func TestFindingThatOthersCrowdOutIsNotCleared(t *testing.T) {
	p := warnedProcess(t, brokenView("z"))
	writes := p.after(time.Second, brokenView("0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "z"))
	assert.Len(t, writes, maxFindings)
	assert.NotContains(t, writes, writeCleared)
}

func TestRepairWaitsForTheKongThatHadTheFault(t *testing.T) {
	fleets := func(main, edge fleet.Report) *view {
		return fixedView(Options{}, map[string]fleet.Report{fleet.DefaultFleet: main, "shop/edge": edge}, auth)
	}
	healthy, unapplied, overdue := reportOf(nil, auth), reportOf(nil, auth), reportOf(nil, auth)
	unapplied.Applied, overdue.Graph.Phase = false, store.Overdue
	first := warnedProcess(t, fleets(healthy, reportOf(findingsOn(auth, model.Refused, "a"), auth)))

	p := startProcess(brokenView(), first.recorded(), true)
	assert.Empty(t, p.after(time.Second, brokenView()), "that fleet has not reported")
	assert.Empty(t, p.after(time.Second, fleets(healthy, unapplied)))
	assert.Empty(t, p.after(time.Second, fleets(healthy, overdue)))
	assert.Equal(t, cleared, p.after(time.Second, fleets(unapplied, healthy)))

	p = startProcess(brokenView(), first.recorded(), true)
	assert.Empty(t, p.after(eventLifetime+time.Second, brokenView()))
	assert.Empty(t, p.open, "the Warning of a fleet that never reports has expired")
}

func TestRestart(t *testing.T) {
	recorded := warnedProcess(t, brokenView("a")).recorded()
	for name, tc := range map[string]struct {
		recorded []recordedWarning
		complete bool
		now      *view
		want     []write
	}{
		"still broken":         {recorded, true, brokenView("a"), []write{writeIfAbsent}},
		"repaired meanwhile":   {recorded, true, brokenView(), cleared},
		"broken again":         {nil, true, brokenView("a"), warned},
		"broken and no record": {nil, false, brokenView("a"), []write{writeIfAbsent}},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, tc.want, startProcess(tc.now, tc.recorded, tc.complete).after(0, tc.now))
		})
	}
}

func TestAdviceGetsTimeToComeBackAfterARestart(t *testing.T) {
	advised := viewOf(findingsOn(auth, model.Advice, "has lasted"), auth)
	recorded := warnedProcess(t, advised).recorded()

	p := startProcess(brokenView(), recorded, true)
	assert.Empty(t, p.after(adviceGrace-time.Second, brokenView()))
	assert.Equal(t, []write{writeIfAbsent}, p.after(0, advised))
	assert.Equal(t, cleared, p.after(time.Second, brokenView()))

	assert.Equal(t, cleared, startProcess(brokenView(), recorded, true).after(adviceGrace, brokenView()))
}

func TestFindingThatReturnsDuringAWriteGetsTheLastWord(t *testing.T) {
	p := warnedProcess(t, brokenView("a"))
	due := p.update(brokenView(), p.now)
	require.Len(t, due, 1)
	again := p.update(brokenView("a"), p.now)
	p.written(due[0], writeCleared)
	require.Equal(t, due, again)
	assert.Equal(t, writeWarning, p.open[due[0]].due)
}

func TestWarningThatWasNotWrittenInTimeIsDueWhenItsFindingReturns(t *testing.T) {
	p := warnedProcess(t, brokenView("a"))
	require.Equal(t, cleared, p.after(time.Second, brokenView()))
	due := p.update(brokenView("b"), p.now)
	require.Len(t, due, 1)
	unapplied := brokenView()
	unapplied.reports[fleet.DefaultFleet] = fleet.Report{Result: unapplied.main.Result}
	assert.Empty(t, p.after(time.Second, unapplied))
	assert.Equal(t, warned, p.after(time.Second, brokenView("b")))
}
