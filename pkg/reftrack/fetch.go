package reftrack

import (
	"context"
	"errors"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/pkg/reftrack/resume"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// readState is an entry's progress in being read. At most one read of an entry
// is in flight; a request that arrives meanwhile causes one more.
type readState struct {
	requested, reading bool
	notOlderThan       string // What the requested read must reflect; see api.read.
	version            string // The version of the last answer taken.
	everAnswered       bool
	large              bool // True from a read that was given up for its size until the next one starts.
	outdated           bool // True from a new position of its watch until the next answer.
	failure            failure
	notBefore          time.Time     // The server has asked for no read until then.
	retries            *wait.Backoff // Nil unless the last read failed.
	retry              *time.Timer
	rechecks           *wait.Backoff // Nil unless the last answer was "absent".
	nextRecheck        time.Time
}

func (r *readState) stopRetrying() {
	if r.retry != nil {
		r.retry.Stop()
		r.retry = nil
	}
}

// requestLocked asks for a read. If one is already waiting, the two are merged into a read that satisfies both.
func (t *Tracker) requestLocked(e *entry, notOlderThan string) {
	if e.retry != nil && time.Now().Before(e.notBefore) {
		return // The retry reads the latest state.
	}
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

// repeatAsLarge has a read that was given up for its size repeated in the other lane.
func (r *readState) repeatAsLarge(notOlderThan string) {
	if r.requested {
		notOlderThan = "" // The latest state also satisfies the request that came meanwhile.
	}
	r.requested, r.notOlderThan, r.large = true, notOlderThan, true
}

// isDueForRecheck reports whether an absent object is to be read again.
func (e *entry) isDueForRecheck() bool {
	idle := !e.requested && !e.reading && e.retry == nil
	return e.result.State == Absent && e.stream != nil && idle && time.Now().After(e.nextRecheck)
}

// readRunner performs the reads that the queue starts, each in a goroutine of its own.
type readRunner struct {
	tracker *Tracker
	running sync.WaitGroup
}

func (r *readRunner) start(e *entry, l lane) {
	t := r.tracker
	r.running.Go(func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.readLocked(e, l)
		e.reading = false // Only now, or a request made by readLocked would queue the entry twice.
		if e.requested {
			t.reads.push(e)
		}
		t.reads.done(e, l)
	})
}

// readLocked performs the entry's requested read, releasing the lock meanwhile.
func (t *Tracker) readLocked(e *entry, l lane) {
	e.requested, e.large = false, false
	s := e.stream
	if s == nil || s.version == "" {
		return // The entry is no longer followed, or its stream will request the read again once it has a position.
	}
	ref, notOlderThan, watched := e.result.Ref, e.notOlderThan, s.version
	e.reading = true
	t.mu.Unlock()
	a, err := fetch(t.stopped, t.api, t.opts, l, ref, notOlderThan, watched)
	t.mu.Lock()

	if errors.Is(err, errTooLarge) {
		e.repeatAsLarge(notOlderThan)
		return
	}
	switch {
	case err != nil:
		t.counts.FailedReads++
	case a.object == nil:
		t.counts.AbsentReads++
	default:
		t.counts.PresentReads++
	}
	switch {
	case e.stream != s: // The entry left its stream during the read, so the answer is dropped.
	case err != nil:
		t.failLocked(e, err)
		t.retryLocked(e, retryafter.Of(err))
	case resume.Older(a.version, e.version) && notOlderThan != "":
		// An API server that lags behind gave an older answer than the one we have.
		t.requestLocked(e, "")
	default:
		if a.stamp != nil && !e.requested { // Otherwise the answer may be from before the watch's position.
			s.cursor.Offer(a.stamp)
		}
		t.acceptLocked(e, a)
	}
}

// fetch reads one object. On a busy cluster a read of the very latest state waits
// up to 100 ms for the server's cache to prove itself current, which thousands of
// first reads cannot afford. So a first read takes whatever that cache has,
// provided that it is no older than the watch, which reports all that follows.
// "Absent" is always confirmed: the object may have been created a moment before
// its referrer.
func fetch(ctx context.Context, api api, opts Options, l lane, ref Ref, notOlderThan, watched string) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, opts.ReadTimeout)
	defer cancel()
	a, err := api.read(ctx, ref, notOlderThan, l)
	if err == nil && notOlderThan == anyVersion && (a.object == nil || a.version != watched && !resume.Older(watched, a.version)) {
		a, err = api.read(ctx, ref, "", l)
	}
	if a.object != nil && a.object.deleted && opts.DeletedIsAbsent {
		a.object = nil
	}
	if a.object != nil {
		a.object.Labels = only(a.object.Labels, opts.Labels)
		a.object.Annotations = only(a.object.Annotations, opts.Annotations)
	}
	return a, err
}

func (t *Tracker) acceptLocked(e *entry, a answer) {
	e.version, e.retries, e.failure = a.version, nil, failure{}
	e.outdated = e.outdated && e.requested
	if a.object != nil {
		e.rechecks = nil
	}
	err := t.chargeLocked(e, usage{refs: 1, bytes: a.object.size()})
	e.everAnswered = true

	held := e.result.Object
	switch {
	case err != nil && held != nil && held.UID == a.object.UID:
		t.publishLocked(e, Present, held, err) // The object has outgrown the budget, so the old copy stays.
	case err != nil:
		t.usage.set(e, usage{refs: 1})
		t.publishLocked(e, OverBudget, nil, err)
	case a.object != nil:
		t.publishLocked(e, Present, a.object, nil)
	default:
		if e.rechecks == nil {
			e.rechecks = recheckBackoff()
		}
		e.nextRecheck = time.Now().Add(e.rechecks.Step())
		t.publishLocked(e, Absent, nil, nil)
	}
}

// retryLocked has a failed read repeated after a pause, and no sooner than the server has asked.
func (t *Tracker) retryLocked(e *entry, asked time.Duration) {
	if e.retries == nil {
		e.retries = retryBackoff()
	}
	e.requested, e.notBefore = false, time.Now().Add(asked)
	e.retry = time.AfterFunc(asked+e.retries.Step(), func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if e.stream != nil {
			t.requestLocked(e, "")
		}
	})
}
