package reftrack

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"

	"github.com/refgate/refgate/pkg/reftrack/resume"
)

// stream is one metadata watch and the entries that it covers. The two modes
// differ only in its scope: a whole kind, or a single name. It runs from the
// first reference in its scope to the last.
type stream struct {
	tracker *Tracker
	scope   Ref
	cancel  context.CancelFunc
	cursor  resume.Cursor

	// The tracker's lock guards the rest.
	entries map[*entry]struct{}
	version string // How far the watch has come. Empty while it has no position.
	err     error  // Why it has no position.
	refused bool   // True if the last attempt was forbidden.
}

// scopeOf returns the scope of the stream that covers ref.
func (o Options) scopeOf(ref Ref) Ref {
	switch {
	case o.Mode == Named:
		return ref
	case len(o.Namespaces) > 0:
		return Ref{Kind: ref.Kind, Namespace: ref.Namespace}
	default:
		return Ref{Kind: ref.Kind}
	}
}

// followLocked puts the entry under a watch and requests a read. The watch must have its position first,
// or a change between the read and the position would be missed. If it has none yet, the stream
// requests the read when it gets one.
func (t *Tracker) followLocked(e *entry) {
	scope := t.opts.scopeOf(e.result.Ref)
	s, ok := t.streams[scope]
	if !ok {
		ctx, cancel := context.WithCancel(t.stopped)
		s = &stream{tracker: t, scope: scope, cancel: cancel, entries: map[*entry]struct{}{}}
		t.streams[scope] = s
		go s.run(ctx)
	}
	e.stream, s.entries[e] = s, struct{}{}
	switch {
	case s.version != "":
		t.requestLocked(e, anyVersion)
	case s.err != nil:
		t.failLocked(e, s.err)
	}
}

func (t *Tracker) unfollowLocked(e *entry) {
	s := e.stream
	if s == nil {
		return
	}
	e.stream = nil
	e.stopRetrying()
	delete(s.entries, e)
	if len(s.entries) == 0 {
		s.cancel()
		delete(t.streams, s.scope)
	}
}

// run keeps a watch open until ctx ends.
func (s *stream) run(ctx context.Context) {
	t := s.tracker
	select {
	case <-t.started:
	case <-ctx.Done():
		return
	}
	log := t.opts.Logger.WithValues("kind", s.scope.Kind, "namespace", s.scope.Namespace, "name", s.scope.Name)
	pacer, reported := resume.NewPacer(*retryBackoff()), noFailure
	spec := resume.Watch{
		Open: func(ctx context.Context, from string, lifetime time.Duration) (watch.Interface, error) {
			return onAnotherStack(func() (watch.Interface, error) { return t.api.watch(ctx, s.scope, from, lifetime) })
		},
		Trim:    func(obj metav1.Object) metav1.Object { return stampOf(obj) },
		Renewal: t.opts.WatchRenewal,
		Handle:  s.handle,
		Resumed: func() {
			if reported != noFailure {
				log.Info("Watching again")
			}
			reported = noFailure
		},
	}
	for {
		outcome, err := s.watchOnce(ctx, spec)
		if ctx.Err() != nil {
			return
		}
		s.ended(err)
		if errors.Is(err, resume.ErrRestored) && t.opts.Mode == Metadata { // Named watches would log thousands of lines.
			log.Info("Reading the referenced objects again", "cause", err.Error())
		}
		// Each class of failure is logged, so that a broken connection does not hide a refusal that follows it.
		if err != nil && !resume.MustReread(err) && classify(err) != reported {
			log.Error(err, "Cannot watch for changes; held copies stay, and the watch is retried")
			reported = classify(err)
		}
		pause := pacer.Pause(outcome, err)
		if pause == 0 { // Timers that are due at once, on many goroutines, crash Go's race detector in a synctest bubble.
			continue
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return
		}
	}
}

// onAnotherStack makes a request in a goroutine of its own, and waits for it. A request grows the stack,
// and Go does not take all of that back. The Named mode would pay for it with every name.
func onAnotherStack[T any](request func() (T, error)) (result T, err error) {
	var done sync.WaitGroup
	done.Go(func() { result, err = request() })
	done.Wait()
	return result, err
}

// watchOnce takes a position if there is none, and follows one watch to its end.
func (s *stream) watchOnce(ctx context.Context, spec resume.Watch) (resume.Outcome, error) {
	t := s.tracker
	t.mu.Lock()
	positioned := s.version != ""
	t.mu.Unlock()
	if !positioned {
		if err := s.position(ctx); err != nil {
			return resume.Outcome{}, err
		}
	}
	return s.cursor.Follow(ctx, spec)
}

// ended drops the position if the watch cannot go on from there.
func (s *stream) ended(err error) {
	t := s.tracker
	t.mu.Lock()
	defer t.mu.Unlock()
	s.refused = apierrors.IsForbidden(err)
	if s.refused || resume.MustReread(err) {
		s.version = ""
	}
	if errors.Is(err, resume.ErrRestored) {
		s.sawRestoreLocked()
	}
}

func (s *stream) sawRestoreLocked() {
	s.tracker.counts.SignsOfRestore++
	if listener := s.tracker.opts.OnRestore; listener != nil {
		listener()
	}
}

// position takes a new position and has every name in scope read, since any of
// them may have changed unseen.
func (s *stream) position(ctx context.Context) error {
	t := s.tracker
	err := t.positions.acquire(ctx, s.scope.Namespace)
	if err != nil {
		return err
	}
	defer t.positions.release(s.scope.Namespace)
	ctx, cancel := context.WithTimeout(ctx, t.opts.ReadTimeout)
	defer cancel()
	version, err := onAnotherStack(func() (string, error) { return t.api.position(ctx, s.scope) })
	if apierrors.IsForbidden(err) && t.opts.Mode == Metadata {
		err = fmt.Errorf("%w (the watch mode %q needs access to the referenced ones only): %w", ErrWatchRefused, Named, err)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	s.version, s.err = version, err
	if err != nil {
		for e := range s.entries {
			t.failLocked(e, err)
		}
		return err
	}
	wentBack := s.cursor.Reset(version)
	if wentBack {
		s.sawRestoreLocked()
	}
	s.refused = false
	for e := range s.entries {
		e.version = "" // After a restore of etcd, versions start again from further back.
		e.outdated = true
		t.requestLocked(e, anyVersion)
	}
	return nil
}

// handle requests a read for an event about a referenced name.
func (s *stream) handle(what watch.EventType, obj metav1.Object) {
	t := s.tracker
	t.mu.Lock()
	defer t.mu.Unlock()
	s.version = obj.GetResourceVersion()
	if what == watch.Bookmark {
		return
	}
	e, ok := t.entries[Ref{Kind: s.scope.Kind, Namespace: obj.GetNamespace(), Name: obj.GetName()}]
	if ok && e.stream == s {
		t.requestLocked(e, s.version)
	} else {
		t.counts.DroppedEvents++
	}
}

// isBehindLocked reports whether an entry may have missed a change, and is going to be brought up to date.
// One that may not be read is not: waiting for it could take for ever.
func (e *entry) isBehindLocked() bool {
	s := e.stream
	if s == nil || s.refused || e.failure.class == refusedByServer {
		return false
	}
	return e.outdated || s.version == "" || s.cursor.IsBroken()
}
