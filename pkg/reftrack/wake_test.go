package reftrack

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/go-logr/logr"
	"github.com/go-logr/logr/funcr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
)

// withController returns a rig whose queue is that of another controller, which runs until stop is called.
func (r rig) withController(t *testing.T, src source.Source) (_ rig, stop func()) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	r.queue = workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
	t.Cleanup(r.queue.ShutDown)
	t.Cleanup(cancel)
	require.NoError(t, src.Start(ctx, r.queue))
	return r, cancel
}

// recordedLog returns a logger, and a function that returns its lines so far.
func recordedLog() (logr.Logger, func() []string) {
	var mu sync.Mutex
	var lines []string
	log := funcr.New(func(_, line string) {
		mu.Lock()
		defer mu.Unlock()
		lines = append(lines, line)
	}, funcr.Options{})
	return log, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return lines
	}
}

func TestARestartedControllerMissesNoWakeUp(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		src := r.Source("Route")
		first, stop := r.withController(t, src)
		r.Track(Referrer{Kind: "Route", Name: "queued"}, one)
		r.Track(Referrer{Kind: "Route", Name: "between"}, two)
		r.track("of another kind", one)
		first.woken()

		r.set(one, "its wake-up is still in the queue when the controller stops")
		stop()
		r.set(two, "changed while there is no controller")

		second, _ := r.withController(t, src)
		assert.Equal(t, []string{"between", "queued"}, second.woken())
		r.set(two, "changed later")
		assert.Equal(t, []string{"between"}, second.woken())
	})
}

func TestASourceThatStartsLateMissesNoWakeUp(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		r.Track(Referrer{Kind: "Route", Name: "early"}, one)
		synctest.Wait()
		late, _ := r.withController(t, r.Source("Route"))
		assert.Equal(t, []string{"early"}, late.woken())
	})
}

func TestTwoRunningControllersCannotShareASource(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		assert.ErrorContains(t, r.Source("Ingress").Start(t.Context(), r.queue), "two controllers")
	})
}

func TestAKindWithoutASourceIsLoggedOnce(t *testing.T) {
	log, lines := recordedLog()
	withRig(t, Options{Logger: log}, func(t *testing.T, r rig) {
		_, stop := r.withController(t, r.Source("Stopped"))
		stop()
		r.Track(Referrer{Kind: "Stopped", Name: "x"}, one)
		r.Track(Referrer{Kind: "Ingres", Name: "x"}, one)
		r.Track(Referrer{Kind: "Ingres", Name: "y"}, one)
		r.track("x", one)
		r.set(one, "1")
		require.Len(t, lines(), 1)
		assert.Contains(t, lines()[0], `"referrerKind"="Ingres" "kindsWithSource"=["Ingress" "Stopped"]`)
	})
}

func TestASecondStartFailsAndHarmsNothing(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		synctest.Wait()
		require.NotPanics(t, func() { assert.ErrorIs(t, r.Start(t.Context()), ErrAlreadyStarted) })
		r.set(one, "1")
		r.track("x", one)
		assert.Equal(t, "1", r.value(one))
	})
}

func TestAHandleWakesItsOwnReferrers(t *testing.T) {
	withRig(t, Options{}, func(t *testing.T, r rig) {
		routes, key := r.For("Route"), client.ObjectKey{Namespace: "a", Name: "route"}
		controller, _ := r.withController(t, routes.Source())
		routes.Track(key, one)
		r.set(one, "1")
		assert.Equal(t, []string{"route"}, controller.woken())
		assert.Empty(t, r.woken())

		r.For("Route").Forget(key)
		assert.Zero(t, r.Stats().Referrers)
	})
}
