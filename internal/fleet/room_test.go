package fleet

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/refgate/refgate/internal/translate"
)

func limitAt(r *room, now time.Time) int64 {
	return r.limit(translate.Input{Now: now}).Kong.MaxConfigBytes
}

func TestRefusedSizesLowerTheLimitTowardsTheAcceptedOneForAWhile(t *testing.T) {
	r, now := &room{acceptedBytes: 1_000_000}, time.Now()
	for _, step := range [][2]int64{{3_000_000, 2_000_000}, {1_200_000, 1_100_000}, {1_010_000, 1_000_000}} {
		require.True(t, r.lower(step[0], now))
		require.Equal(t, step[1], limitAt(r, now))
	}
	require.Zero(t, limitAt(r, now.Add(learnedLimitLife)))
}

func TestASizeThatKongTookOnceMayHaveToShrinkToo(t *testing.T) {
	r, now := &room{acceptedBytes: 800_000}, time.Now()
	require.True(t, r.lower(800_000, now))
	require.EqualValues(t, 700_000, limitAt(r, now))
}

func TestAKongThatRefusesEverySizeIsOfferedTheWholeConfigAgain(t *testing.T) {
	r, now := &room{acceptedBytes: 10_000_000}, time.Now()
	tries := 0
	for size := r.acceptedBytes; r.lower(size, now); size = limitAt(r, now) {
		tries++
	}
	require.Less(t, tries, 12)
	require.Zero(t, limitAt(r, now))
	require.False(t, r.lower(10_000_000, now), "it shrinks again at once")
	require.True(t, r.lower(10_000_000, now.Add(learnedLimitLife)))
}
