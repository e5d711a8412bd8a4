package fleet

import (
	"errors"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/internal/kong/admin"
)

var (
	burstBackoff     = wait.Backoff{Duration: 10 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: 320 * time.Millisecond}
	outageBackoff    = wait.Backoff{Duration: 50 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: pollInterval}
	rejectionBackoff = wait.Backoff{Duration: 500 * time.Millisecond, Factor: 2, Steps: math.MaxInt, Cap: 15 * time.Second}
)

const longestRest = 10 * time.Second

// pace decides how long a pusher rests. Each load makes Kong rebuild its router and
// empty its caches, so a burst of changes must not become a burst of pushes.
type pace struct {
	burst, outage, rejection wait.Backoff
	// lastRest is the one that followed the last push.
	lastRest time.Duration
}

func newPace() pace {
	return pace{burst: burstBackoff, outage: outageBackoff, rejection: rejectionBackoff}
}

// afterPush returns a rest that grows with the burst, and with what the push cost.
func (p *pace) afterPush(took time.Duration) time.Duration {
	p.lastRest = max(p.burst.Step(), restForLoad(took))
	return p.lastRest
}

// restForLoad is twice what a load took. Past two seconds it is up to two seconds less, since every tenant's next change waits for it.
func restForLoad(took time.Duration) time.Duration {
	const knee = 2 * time.Second
	return min(max(min(2*took, knee), 2*took-knee), longestRest)
}

// afterOutage returns the rest when Kong could not be reached, or was too busy to look at the config.
func (p *pace) afterOutage(err error) time.Duration {
	rest := p.outage.Step()
	if status, ok := errors.AsType[*admin.StatusError](err); ok {
		rest = max(rest, status.RetryAfter)
	}
	return rest
}

// afterRejection returns the time until a config that Kong would not take is offered again.
func (p *pace) afterRejection() time.Duration { return p.rejection.Step() }

// wasQuiet ends a burst if nothing has changed for as long as the last push's rest. A shorter
// spell does not: it may follow a change that had nothing to push because it was still pending.
func (p *pace) wasQuiet(spell time.Duration) {
	if spell >= p.lastRest {
		p.burst = burstBackoff
	}
}

func (p *pace) recovered() { p.outage, p.rejection = outageBackoff, rejectionBackoff }
