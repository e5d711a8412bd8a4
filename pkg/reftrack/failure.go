package reftrack

import (
	"errors"
	"math/rand/v2"
	"time"
)

// failure is a run of failed attempts of one class. The zero value is none.
type failure struct {
	class failureClass
	// showAt is when the entry's result may begin to say so.
	showAt time.Time
}

// failLocked records a failure to read or watch, and keeps what was known before.
// Only in the Named mode does a refusal make the entry Forbidden, because there it is about that one object.
// In the Metadata mode a refusal affects every object, so it is treated as an outage that will pass.
func (t *Tracker) failLocked(e *entry, err error) {
	class, state := classify(err), e.result.State
	if class != e.failure.class {
		e.failure = failure{class: class, showAt: time.Now().Add(t.opts.graceFor(class))}
	}
	if state != Unknown && time.Now().Before(e.failure.showAt) {
		return // The next attempt comes here again.
	}
	if state != Present && t.opts.Mode == Named && class == refusedByServer {
		state = Forbidden
	}
	// Secrets and ConfigMaps cannot cease to be served, so for them a 404 is an outage like any other.
	if state == Absent && errors.Is(err, ErrKindNotServed) && !e.result.Ref.Kind.isBuiltIn() {
		state = Unknown // Its CRD was removed.
	}
	if state == OverBudget {
		return // Its error says which limit it waits for.
	}
	t.publishLocked(e, state, e.result.Object, err)
}

func (o Options) graceFor(class failureClass) time.Duration {
	switch {
	case o.Grace <= 0:
		return 0
	case class == refusedByServer:
		return o.Grace / 10
	default:
		return o.Grace + rand.N(4*o.Grace)
	}
}
