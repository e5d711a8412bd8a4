package reftrack

import (
	"context"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
)

// readState is an entry's progress in being read. At most one read of an entry
// is in flight; a request that arrives meanwhile causes one more.
type readState struct {
	requested, reading bool
	notOlderThan       string // What the requested read must reflect; see api.read.
	version            string // The version of the last answer taken.
	everAnswered       bool
	failures           int
	retry              *time.Timer
	absentSince        time.Time
	nextRecheck        time.Time
}

func (r *readState) stopRetrying() {
	if r.retry != nil {
		r.retry.Stop()
		r.retry = nil
	}
}

// requestLocked asks for a read. Requests that wait together become the strictest of them.
func (t *Tracker) requestLocked(e *entry, notOlderThan string) {
	e.stopRetrying()
	if e.requested {
		if e.notOlderThan == "" || notOlderThan == anyVersion {
			notOlderThan = "" // The latest state satisfies both.
		}
		e.notOlderThan = notOlderThan
		return
	}
	e.requested, e.notOlderThan = true, notOlderThan
	if !e.reading {
		t.reads.push(e)
	}
}

// recheckLocked reads an absent object again if that is due.
func (t *Tracker) recheckLocked(e *entry) {
	if e.result.State == Absent && e.stream != nil && !e.requested && !e.reading && time.Now().After(e.nextRecheck) {
		t.requestLocked(e, "")
	}
}

func (t *Tracker) serveReads() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for {
		e, ok := t.reads.pop()
		if !ok {
			return
		}
		t.readLocked(e)
		t.reads.done(e)
		if e.requested {
			t.reads.push(e)
		}
	}
}

// readLocked performs the entry's requested read, releasing the lock meanwhile.
func (t *Tracker) readLocked(e *entry) {
	e.requested = false
	s := e.stream
	if s == nil || s.version == "" {
		return // Nobody wants it now, or it will be requested again with the position.
	}
	ref, notOlderThan, watched := e.result.Ref, e.notOlderThan, s.version
	e.reading = true
	t.mu.Unlock()
	a, err := t.fetch(ref, notOlderThan, watched)
	t.mu.Lock()
	e.reading = false

	switch {
	case err != nil:
		t.counts.FailedReads++
	case a.object == nil:
		t.counts.AbsentReads++
	default:
		t.counts.PresentReads++
	}
	switch {
	case e.stream != s:
	case err != nil:
		t.failLocked(e, err)
		t.retryLocked(e)
	case older(a.version, e.version) && notOlderThan != "":
		// A replica that lags gave an answer older than the one we have.
		t.requestLocked(e, "")
	default:
		t.acceptLocked(e, a)
	}
}

// fetch reads one object. On a busy cluster a read of the very latest state waits
// up to 100 ms for the server's cache to prove itself current, which thousands of
// first reads cannot afford. So a first read takes what the cache has at hand,
// provided that it is no older than the watch, which reports all that follows.
// "Absent" is always confirmed: the object may have been created a moment before
// its referrer.
func (t *Tracker) fetch(ref Ref, notOlderThan, watched string) (answer, error) {
	ctx, cancel := context.WithTimeout(t.stopped, t.opts.ReadTimeout)
	defer cancel()
	a, err := t.api.read(ctx, ref, notOlderThan)
	if err == nil && notOlderThan == anyVersion && (a.object == nil || a.version != watched && !older(watched, a.version)) {
		a, err = t.api.read(ctx, ref, "")
	}
	if a.object != nil {
		a.object.Labels = only(a.object.Labels, t.opts.Labels)
		a.object.Annotations = only(a.object.Annotations, t.opts.Annotations)
	}
	return a, err
}

func (t *Tracker) acceptLocked(e *entry, a answer) {
	e.version, e.failures = a.version, 0
	err := t.chargeLocked(e, usage{refs: 1, bytes: a.object.size()})
	e.everAnswered = true

	held := e.result.Object
	switch {
	case err != nil && held != nil && held.UID == a.object.UID:
		t.publishLocked(e, Present, held, err) // It has outgrown the budget; what worked stays.
	case err != nil:
		t.ledger.set(e, usage{refs: 1})
		t.publishLocked(e, OverBudget, nil, err)
	case a.object != nil:
		t.publishLocked(e, Present, a.object, nil)
	default:
		now := time.Now()
		if e.result.State != Absent {
			e.absentSince = now
		}
		e.nextRecheck = now.Add(min(max(now.Sub(e.absentSince)/2, 500*time.Millisecond), 4*time.Minute))
		t.publishLocked(e, Absent, nil, nil)
	}
}

// failLocked records a failure to read or watch. What was known stays known. A
// refusal is an answer only in the Named mode, where it concerns that one object:
// in the other it hits them all, and is a fault to be waited out.
func (t *Tracker) failLocked(e *entry, err error) {
	state := e.result.State
	if state != Present && t.opts.Mode == Named && apierrors.IsForbidden(err) {
		state = Forbidden
	}
	t.publishLocked(e, state, e.result.Object, err)
}

func (t *Tracker) retryLocked(e *entry) {
	e.failures++
	if e.requested {
		e.notOlderThan = ""
		return
	}
	e.retry = time.AfterFunc(backoff(e.failures), func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if e.stream != nil {
			t.requestLocked(e, "")
		}
	})
}
