package restore

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	netv1 "k8s.io/api/networking/v1"

	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/internal/store"
)

// pauseRig is a pause whose kinds and reconciles catch up when the test says so. It runs on synctest's clock.
type pauseRig struct {
	*Pause
	store               *store.Store
	behind, reconciling atomic.Bool
	passes              atomic.Int64
}

func newPauseRig(t *testing.T) *pauseRig {
	r := &pauseRig{store: store.New()}
	r.store.Advance(store.Complete)
	r.Pause = NewPause(graph.NewUpdater(r.store), r, logr.Discard())
	go func() { assert.NoError(t, r.Start(t.Context())) }()
	return r
}

func (r *pauseRig) KindsBehind() []object.Kind {
	if r.behind.Load() {
		return []object.Kind{object.Ingress}
	}
	return nil
}

func (r *pauseRig) ReconcileEverything() (progress func() error, stop func()) {
	r.passes.Add(1)
	progress = func() error {
		if r.reconciling.Load() {
			return errors.New("not yet")
		}
		return nil
	}
	return progress, func() {}
}

func (r *pauseRig) isPausedAfter(d time.Duration) bool {
	<-time.After(d)
	synctest.Wait()
	return r.IsOn()
}

func TestGraphStaysAsItWasUntilARestoreIsCaughtUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newPauseRig(t)
		before, _ := r.graphs.Current()
		r.behind.Store(true)
		r.reconciling.Store(true)
		r.SawSign()
		r.store.Put(object.ID{Kind: object.Ingress}, store.Update{Version: store.Version{Object: &netv1.Ingress{}}})
		assert.True(t, r.isPausedAfter(time.Second), "a kind is behind")
		r.behind.Store(false)
		assert.True(t, r.isPausedAfter(time.Second), "the store is behind")
		during, changed := r.graphs.Current()
		assert.Same(t, before, during)

		r.SawSign()
		r.reconciling.Store(false)
		<-changed
		assert.EqualValues(t, 2, r.passes.Load(), "a late list is reconciled too")
		after, _ := r.graphs.Current()
		assert.NotSame(t, before, after)
	})
}

func TestKindThatNeverCatchesUpPausesUpdatesOnlyForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newPauseRig(t)
		r.behind.Store(true)
		r.SawSign()
		assert.True(t, r.isPausedAfter(longestPause-time.Second))
		r.SawSign()
		assert.False(t, r.isPausedAfter(2*time.Second), "a sign does not put the deadline off")
		r.SawSign()
		assert.False(t, r.isPausedAfter(restAfterLongestPause), "nor does it begin the next pause at once")
		r.SawSign()
		assert.True(t, r.IsOn())
	})
}

func TestNothingIsServedIfThePauseBeginsBeforeTheFirstGraph(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := newPauseRig(t)
		r.behind.Store(true)
		r.SawSign()
		during, changed := r.graphs.Current()
		assert.Equal(t, store.Loading, during.Phase)
		r.behind.Store(false)
		<-changed
		after, _ := r.graphs.Current()
		assert.Equal(t, store.Complete, after.Phase)
	})
}
