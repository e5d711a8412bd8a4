package reftrack

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slowPositions makes each position from now on take a round trip.
func (r rig) slowPositions() {
	r.with(func() { r.beforePosition = func() { <-time.After(roundTrip) } })
}

func absentSecrets(namespace string, count int) (refs []Ref) {
	for i := range count {
		refs = append(refs, secret(fmt.Sprint(namespace, "/absent-", i)))
	}
	return refs
}

func TestNamedWatchesOpenInTurnsByNamespace(t *testing.T) {
	const each = 1000
	for name, tc := range map[string]struct {
		busyNamespaces []string
		wantStarted    int
		wantWithin     time.Duration
	}{
		"one namespace leaves room":        {[]string{"first"}, 48, roundTrip},
		"several give up the next opening": {[]string{"first", "second", "third"}, 64, 2 * roundTrip},
	} {
		t.Run(name, func(t *testing.T) {
			withRig(t, Options{Mode: Named}, func(t *testing.T, r rig) {
				cert := secret("quiet/cert")
				r.setQuietly(cert, "pem")
				r.slowPositions()
				for _, namespace := range tc.busyNamespaces {
					r.track(namespace, absentSecrets(namespace, each)...)
				}
				r.with(func() { assert.Equal(t, tc.wantStarted, r.attempts, "positions that are asked for at once") })

				r.track("quiet", cert)
				pass(tc.wantWithin)
				assert.Equal(t, "pem", r.value(cert))

				pass(100 * roundTrip)
				assert.Equal(t, each*len(tc.busyNamespaces)+1, r.openWatches())
			})
		})
	}
}

func TestNamesThatAreDroppedWhileTheyWaitUseUpNoTurn(t *testing.T) {
	withRig(t, Options{Mode: Named}, func(t *testing.T, r rig) {
		r.slowPositions()
		r.track("x", absentSecrets("first", 200)...)
		r.track("x")
		pass(roundTrip)
		r.with(func() {
			assert.Equal(t, maxPositioningPerNamespace, r.attempts-len(r.watches), "positions that were asked for")
		})
		assert.Zero(t, r.positions.inFlight)
		assert.Empty(t, r.positions.namespaces)
		assert.Empty(t, r.positions.turns)
	})
}

func TestATurnThatComesAsTheWaitEndsIsPassedOn(t *testing.T) {
	q := newPositionQueue()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for range 100 { // With both a turn and an ended context, acquire picks either at random.
		err := q.acquire(ended, "first")
		if err == nil {
			q.release("first")
		}
		require.Zero(t, q.inFlight)
		require.Empty(t, q.namespaces)
	}
}
