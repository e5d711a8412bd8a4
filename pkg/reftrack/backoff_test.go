package reftrack

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// attemptsIn counts the attempts to watch, or to take a position, while some time passes.
func (r rig) attemptsIn(d time.Duration) (n int) {
	r.with(func() { r.attempts = 0 })
	pass(d)
	r.with(func() { n = r.attempts })
	return n
}

func TestSlowRefusalsDoNotResetTheBackoff(t *testing.T) {
	withRig(t, Options{Mode: Named}, func(t *testing.T, r rig) {
		// With 64 at a time, each attempt waits its turn for more than a second.
		r.with(func() {
			r.positionErr, r.beforePosition = errForbidden, func() { <-time.After(200 * time.Millisecond) }
		})
		refs := make([]Ref, 600)
		for i := range refs {
			refs[i] = secret(fmt.Sprint("a/s", i))
		}
		r.track("x", refs...)
		first, second := r.attemptsIn(time.Minute), r.attemptsIn(time.Minute)
		t.Logf("%d requests in the first minute, and %d in the second", first, second)
		assert.LessOrEqual(t, first, 11*len(refs))
		assert.LessOrEqual(t, second, 3*len(refs))
		r.track("x")
		pass(time.Second)
	})
}

func TestWatchesThatFailAfterAWhileDoNotResetTheBackoff(t *testing.T) {
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "1")
		r.track("x", one)
		for range 30 {
			pass(2 * time.Second)
			r.cut(nil)
		}
		attempts := 0
		for range 30 {
			attempts += r.attemptsIn(2 * time.Second)
			r.cut(nil)
		}
		assert.InDelta(t, 2, attempts, 1)
	})
}

func TestALongRetryAfterHoldsWhateverHappensMeanwhile(t *testing.T) {
	busy := apierrors.NewTooManyRequests("busy", 120)
	inBothModes(t, Options{}, func(t *testing.T, r rig) {
		r.set(one, "1")
		r.track("x", one)
		r.failReads(busy)
		r.set(one, "2")
		r.failReads(nil)
		r.set(one, "3")
		r.cut(busy)
		pass(time.Second)
		r.cut(nil)
		assert.Zero(t, r.attemptsIn(118*time.Second))
		assert.Equal(t, 2, r.readsOf(one))
		pass(5 * time.Second)
		assert.Equal(t, "3", r.value(one))
	})
}

func TestEveryRequestReportsALongRetryAfterAtOnce(t *testing.T) {
	var requests atomic.Int64
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Retry-After", "120")
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(http.StatusTooManyRequests)
		fmt.Fprint(w, `{"apiVersion": "v1", "kind": "Status", "status": "Failure", "code": 429}`)
	}))
	defer server.Close()
	api, err := newServerAPI(&rest.Config{Host: server.URL}, newKindRegistry())
	require.NoError(t, err)

	_, readErr := api.read(t.Context(), one, "", anySize)
	_, smallReadErr := api.read(t.Context(), one, "", smallOnly)
	_, positionErr := api.position(t.Context(), one)
	_, watchErr := api.watch(t.Context(), one, "1", time.Minute)
	for _, err := range []error{readErr, smallReadErr, positionErr, watchErr} {
		assert.True(t, apierrors.IsTooManyRequests(err), err)
		assert.Equal(t, 2*time.Minute, retryafter.Of(err))
	}
	assert.EqualValues(t, 4, requests.Load())
}

func TestAnOutageWakesNobodyAtFirstAndThenNotAllAtOnce(t *testing.T) {
	inBothModes(t, Options{Grace: 2 * time.Minute}, func(t *testing.T, r rig) {
		refs := r.fill("a", 200, 1)
		for _, ref := range refs {
			r.track(ref.Name, ref)
		}
		r.woken()
		r.failReads(errDown)
		for _, ref := range refs {
			r.set(ref, "2")
		}
		pass(2 * time.Minute)
		assert.Empty(t, r.woken())
		for range 9 {
			pass(time.Minute)
			assert.Less(t, len(r.woken()), len(refs)/3)
		}
		for _, result := range r.Track(ingress("all"), refs...) {
			require.ErrorIs(t, result.Err, errDown)
		}
	})
}

func TestAMomentsRefusalIsNotReported(t *testing.T) {
	inBothModes(t, Options{Grace: 2 * time.Minute}, func(t *testing.T, r rig) {
		r.set(one, "1")
		r.track("x", one, two)
		r.woken()
		r.with(func() { r.positionErr = errForbidden })
		r.cut(errForbidden)
		pass(10 * time.Second)
		assert.Empty(t, r.woken())
		pass(30 * time.Second)
		assert.Equal(t, []string{"x"}, r.woken())
		assert.Zero(t, r.Stats().Behind, "nobody waits for what may not be read")
	})
}
