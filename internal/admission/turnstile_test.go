package admission

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRequestsWaitForRoomOnlySoLongAndOnlySoMany(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		gate, began := newTurnstile(), time.Now()
		leave := gate.enter(t.Context(), maxBody)
		require.NotNil(t, leave)
		for range maxWaiting {
			go func() { assert.Nil(t, gate.enter(t.Context(), 1)) }()
		}
		synctest.Wait()
		assert.Nil(t, gate.enter(t.Context(), 1))
		assert.Zero(t, time.Since(began), "one too many is turned away at once")

		<-time.After(roomTimeout)
		synctest.Wait()
		leave()
		for range maxInFlight {
			assert.NotNil(t, gate.enter(t.Context(), 1))
		}
		assert.Nil(t, gate.enter(t.Context(), 1))
	})
}
