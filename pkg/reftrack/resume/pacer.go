package resume

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// MustReread reports whether an error of [Cursor.Follow] calls for everything to be read again.
func MustReread(err error) bool { return errors.Is(err, ErrRestored) || errors.Is(err, ErrUnproven) }

// Pacer spaces the attempts to watch. Only a watch that has worked resets its backoff.
type Pacer struct {
	initial, backoff wait.Backoff
	// hurried is true if the last attempt called for everything to be read again.
	hurried bool
}

// NewPacer returns a pacer whose pauses grow as those of backoff do.
func NewPacer(backoff wait.Backoff) *Pacer { return &Pacer{initial: backoff, backoff: backoff} }

// Pause returns how long to wait after an attempt, which may also be one to read everything again.
func (p *Pacer) Pause(outcome Outcome, err error) time.Duration {
	if outcome.Worked {
		p.backoff, p.hurried = p.initial, false
	}
	// This is how a server answers when it is back after an outage. Changes are
	// waiting then, and must not be delayed by the backoff that grew meanwhile.
	if MustReread(err) && !p.hurried {
		p.hurried = true
		return 0
	}
	p.hurried = MustReread(err)
	// The time that a watch was open counts as part of the pause, so one that was cut after a while is resumed at once.
	return retryafter.Of(err) + max(0, p.backoff.Step()-outcome.OpenFor)
}
