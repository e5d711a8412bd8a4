package admission

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// bodyRoom is the most bytes of requests that are read at once. Each counts as at least a quarter of it.
	bodyRoom    = 8 << 20
	maxInFlight = 4
	// maxWaiting is the most requests that wait, unread. Each holds only a connection.
	maxWaiting = 256
	// The two waits and reviewTimeout together are within the 10 seconds that the API server waits by default.
	roomTimeout  = 4 * time.Second
	largeTimeout = 500 * time.Millisecond
)

// turnstile bounds the memory that requests take together.
type turnstile struct{ waiting, bodies, large *semaphore.Weighted }

func newTurnstile() turnstile {
	return turnstile{waiting: semaphore.NewWeighted(maxWaiting), bodies: semaphore.NewWeighted(bodyRoom), large: semaphore.NewWeighted(1)}
}

// enter waits for room for a body of some length, which is negative if it is not known. It returns nil if there is none in time.
func (t turnstile) enter(ctx context.Context, length int64) (leave func()) {
	if !t.waiting.TryAcquire(1) {
		return nil
	}
	defer t.waiting.Release(1)
	if length < 0 {
		length = maxBody
	}
	return acquire(ctx, t.bodies, min(max(length, bodyRoom/maxInFlight), maxBody), roomTimeout)
}

// enterLarge waits for the one turn that large objects share. The wait is short, since it keeps small requests out.
func (t turnstile) enterLarge(ctx context.Context) (leave func()) {
	return acquire(ctx, t.large, 1, largeTimeout)
}

func acquire(ctx context.Context, from *semaphore.Weighted, weight int64, timeout time.Duration) (release func()) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	if from.Acquire(ctx, weight) != nil {
		return nil
	}
	return func() { from.Release(weight) }
}
