package dataplane

import (
	"errors"
	"time"
)

// pace decides how long a pusher rests. Each load makes Kong rebuild its router and
// empty its caches, so a burst of changes must not become a burst of pushes.
type pace struct {
	burst      int // Pushes since the last rest in which nothing changed.
	outages    int
	rejections int
}

// afterPush returns a rest that grows with the burst, and with what the push cost.
func (p *pace) afterPush(took time.Duration) time.Duration {
	p.burst++
	return max(doubling(10*time.Millisecond, p.burst, 320*time.Millisecond), min(2*took, 10*time.Second))
}

// afterOutage returns the rest when Kong could not be reached, or was too busy to look at the config.
func (p *pace) afterOutage(err error) time.Duration {
	p.outages++
	rest := doubling(50*time.Millisecond, p.outages, pollInterval)
	if status, ok := errors.AsType[*statusError](err); ok {
		rest = max(rest, status.retryAfter)
	}
	return rest
}

// afterRejection returns the time until a config that Kong would not take is offered again.
func (p *pace) afterRejection() time.Duration {
	p.rejections++
	return doubling(500*time.Millisecond, p.rejections, 15*time.Second)
}

func (p *pace) quiet() { p.burst = 0 }

func (p *pace) recovered() { p.outages, p.rejections = 0, 0 }

// doubling returns the nth term of first, 2 × first, 4 × first and so on, up to limit.
func doubling(first time.Duration, n int, limit time.Duration) time.Duration {
	return min(first<<min(n-1, 16), limit)
}
