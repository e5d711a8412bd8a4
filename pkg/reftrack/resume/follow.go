package resume

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
)

const (
	// replayTimeout is how long a server gets to repeat the witness. It has that in memory, so it takes milliseconds.
	replayTimeout = 3 * time.Second
	// minLife is how long a watch with no event has to be open to show that there was a server at all.
	minLife = 100 * time.Millisecond
)

// Watch says how to watch one kind.
type Watch struct {
	// Open starts a watch with bookmarks, which the server is to end after lifetime.
	Open func(ctx context.Context, from string, lifetime time.Duration) (watch.Interface, error)
	// Trim returns the part of an object that is kept and compared. It may change the object.
	Trim func(metav1.Object) metav1.Object
	// Renewal is the longest lifetime.
	Renewal time.Duration
	// Resumed is called when a watch is open and misses nothing.
	Resumed func()
	// Handle gets each change and each bookmark once.
	Handle func(watch.EventType, metav1.Object)
}

// Outcome says how one watch went.
type Outcome struct {
	// Worked is true if it delivered something, or lasted for all its lifetime. Time alone shows nothing: a failure can be slow too.
	Worked bool
	// OpenFor is how long it was open.
	OpenFor time.Duration
}

// Follow follows one watch to its end. If the error wraps [ErrRestored] or [ErrUnproven], everything has to be read again.
// Otherwise the caller calls Follow again. Either way, a [Pacer] says how soon.
func (c *Cursor) Follow(ctx context.Context, w Watch) (Outcome, error) {
	if c.isOverdue() {
		return Outcome{}, ErrUnproven
	}
	if from, witness, ok := c.start(); ok {
		a := attempt{cursor: c, spec: w, awaited: witness}
		if err := a.run(ctx, from); !errors.Is(err, errNoProof) {
			return a.outcome, err
		}
	}
	if !c.excuse(w.Renewal) {
		return Outcome{}, ErrUnproven
	}
	a := attempt{cursor: c, spec: w, excused: true}
	err := a.run(ctx, c.Version())
	return a.outcome, err
}

// errNoProof means that a watch needs a proof, and that the server cannot give one.
var errNoProof = errors.New("no proof")

// attempt is one watch.
type attempt struct {
	cursor *Cursor
	spec   Watch
	// awaited is the witness, until the server has repeated it.
	awaited metav1.Object
	excused bool
	// ends is when the server is to end the watch, at the latest.
	ends    time.Time
	outcome Outcome
}

func (a *attempt) run(ctx context.Context, from string) error {
	// The server ends the watch after its lifetime. Our own deadline is for a connection so stalled that the end never arrives.
	lifetime := max(time.Second, (a.spec.Renewal/2 + rand.N(a.spec.Renewal/2+1)).Truncate(time.Second))
	ctx, cancel := context.WithTimeout(ctx, lifetime+min(max(lifetime, maxGap), 30*time.Second))
	defer cancel()

	began := time.Now()
	events, err := a.spec.Open(ctx, from, lifetime)
	if err == nil {
		opened := time.Now()
		a.ends = opened.Add(lifetime)
		err = a.consume(events)
		a.outcome.OpenFor = time.Since(opened)
	}

	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded) && !errors.Is(err, ErrRestored):
		a.cursor.stalled()
		return nil
	case err == nil && a.awaited == nil && time.Since(began) >= lifetime:
		a.outcome.Worked = true
		return nil
	case isExpired(err) && a.awaited != nil, errors.Is(err, errNoProof):
		a.cursor.broke(false)
		return errNoProof
	case isExpired(err):
		a.cursor.broke(false)
		return fmt.Errorf("%w: %w", ErrUnproven, err)
	default:
		// client-go turns a connection that is closed before any answer into a watch that ends at once.
		a.cursor.broke(a.outcome.OpenFor < minLife && !a.outcome.Worked)
		return err
	}
}

// consume passes events on until the watch ends.
func (a *attempt) consume(events watch.Interface) error {
	defer events.Stop()
	switch {
	case a.awaited != nil:
		if err := a.awaitWitness(events); err != nil || a.awaited != nil {
			return err
		}
	case !a.excused && !a.cursor.isTrusted(): // It took so long to open that the server may be another.
		return errNoProof
	}
	a.cursor.trust(a.ends)
	a.spec.Resumed()

	for event := range events.ResultChan() {
		obj, err := a.objectOf(event)
		if err != nil {
			return err
		}
		isNews, err := a.cursor.advance(obj, event.Type == watch.Bookmark)
		if err != nil {
			return err
		}
		if isNews {
			a.outcome.Worked = true
			a.spec.Handle(event.Type, obj)
		}
	}
	return nil
}

// awaitWitness reads up to the first change, which has to be the witness. It leaves that awaited if the watch ends before.
func (a *attempt) awaitWitness(events watch.Interface) error {
	timeout := time.After(replayTimeout)
	for {
		select {
		case <-timeout:
			return ErrRestored
		case event, open := <-events.ResultChan():
			if !open {
				return nil
			}
			obj, err := a.objectOf(event)
			switch {
			case err != nil:
				return err
			case event.Type == watch.Bookmark:
			case isSame(obj, a.awaited):
				a.awaited = nil
				return nil
			default:
				return ErrRestored
			}
		}
	}
}

func (a *attempt) objectOf(event watch.Event) (metav1.Object, error) {
	obj, ok := event.Object.(metav1.Object)
	if event.Type == watch.Error || !ok {
		return nil, apierrors.FromObject(event.Object)
	}
	return a.spec.Trim(obj), nil
}

// isExpired reports whether the server cannot start a watch from its version.
func isExpired(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) ||
		apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}
