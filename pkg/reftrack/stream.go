package reftrack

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

// maxPositioning keeps thousands of named watches from starting in one instant.
const maxPositioning = 64

// stream is one metadata watch and the entries that it covers. The two modes
// differ only in its scope: a whole kind, or a single name. It runs from the
// first reference in its scope to the last.
type stream struct {
	scope  Ref
	cancel context.CancelFunc

	// The tracker's lock guards the rest.
	entries map[*entry]struct{}
	version string // How far the watch has come. Empty while it has no position.
	err     error  // Why it has no position.
}

func (t *Tracker) scopeOf(ref Ref) Ref {
	switch {
	case t.opts.Mode == Named:
		return ref
	case len(t.opts.Namespaces) > 0:
		return Ref{Kind: ref.Kind, Namespace: ref.Namespace}
	default:
		return Ref{Kind: ref.Kind}
	}
}

// followLocked puts the entry under a watch and has it read. The order matters:
// a read made before the watch has a position could miss a change between the
// two, so without a position the read is left to the stream.
func (t *Tracker) followLocked(e *entry) {
	scope := t.scopeOf(e.result.Ref)
	s, ok := t.streams[scope]
	if !ok {
		ctx, cancel := context.WithCancel(t.stopped)
		s = &stream{scope: scope, cancel: cancel, entries: map[*entry]struct{}{}}
		t.streams[scope] = s
		go t.run(ctx, s)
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

func (t *Tracker) run(ctx context.Context, s *stream) {
	select {
	case <-t.started:
	case <-ctx.Done():
		return
	}
	log := t.opts.Logger.WithValues("kind", s.scope.Kind, "namespace", s.scope.Namespace, "name", s.scope.Name)
	failures, reported, wasExpired := 0, noFailure, false
	for {
		began := time.Now()
		err := t.watchOnce(ctx, s, func() {
			if reported != noFailure {
				log.Info("Watching again")
			}
			reported = noFailure
		})
		if ctx.Err() != nil {
			return
		}
		if err != nil && !expired(err) && classify(err) != reported { // A broken connection must not hide a refusal that follows.
			log.Error(err, "Cannot watch for changes; held copies stay, and the watch is retried")
			reported = classify(err)
		}
		// A watch that ends as soon as it starts is paced like one that fails.
		// A first "expired" is how a server that is back answers: changes are waiting,
		// and must not sit out the pause that grew while it was away.
		if failures++; time.Since(began) > time.Second || expired(err) && !wasExpired {
			failures = 0
		}
		wasExpired = expired(err)
		select {
		case <-time.After(backoff(failures)):
		case <-ctx.Done():
			return
		}
	}
}

// watchOnce takes a position if there is none, and follows one watch to its end.
func (t *Tracker) watchOnce(ctx context.Context, s *stream, established func()) error {
	t.mu.Lock()
	from := s.version
	t.mu.Unlock()
	if from == "" {
		var err error
		if from, err = t.position(ctx, s); err != nil {
			return err
		}
	}

	// The server ends the watch. The deadline is for when that news is lost too.
	lifetime := t.opts.WatchRenewal/2 + rand.N(t.opts.WatchRenewal/2+1)
	ctx, cancel := context.WithTimeout(ctx, lifetime+min(lifetime, 30*time.Second))
	defer cancel()
	w, err := t.api.watch(ctx, s.scope, from, lifetime)
	if err == nil {
		established()
		err = t.consume(s, w)
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil
	}
	if expired(err) || apierrors.IsForbidden(err) {
		t.mu.Lock()
		s.version = ""
		t.mu.Unlock()
	}
	return err
}

// position takes a new position and has every name in scope read, since any of
// them may have changed unseen.
func (t *Tracker) position(ctx context.Context, s *stream) (string, error) {
	select {
	case t.positions <- struct{}{}:
		defer func() { <-t.positions }()
	case <-ctx.Done():
		return "", ctx.Err()
	}
	ctx, cancel := context.WithTimeout(ctx, t.opts.ReadTimeout)
	defer cancel()
	version, err := t.api.position(ctx, s.scope)
	if apierrors.IsForbidden(err) && t.opts.Mode == Metadata {
		err = fmt.Errorf("%w (the watch mode %q needs access to the referenced ones only): %w", ErrWatchRefused, Named, err)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	s.version, s.err = version, err
	for e := range s.entries {
		if err != nil {
			t.failLocked(e, err)
			continue
		}
		e.version = "" // After a restore of etcd, versions start again from further back.
		t.requestLocked(e, anyVersion)
	}
	return version, err
}

func (t *Tracker) consume(s *stream, w watch.Interface) error {
	defer w.Stop()
	for event := range w.ResultChan() {
		meta, ok := event.Object.(metav1.Object)
		if event.Type == watch.Error || !ok {
			return apierrors.FromObject(event.Object)
		}
		t.mu.Lock()
		s.version = meta.GetResourceVersion()
		if event.Type != watch.Bookmark {
			e, ok := t.entries[Ref{Kind: s.scope.Kind, Namespace: meta.GetNamespace(), Name: meta.GetName()}]
			if ok && e.stream == s {
				t.requestLocked(e, s.version)
			} else {
				t.counts.DroppedEvents++
			}
		}
		t.mu.Unlock()
	}
	return nil
}

// expired reports whether the server cannot resume a watch from its version.
func expired(err error) bool {
	return apierrors.IsResourceExpired(err) || apierrors.IsGone(err) ||
		apierrors.HasStatusCause(err, metav1.CauseTypeResourceVersionTooLarge)
}

// backoff is the pause after so many failures in a row: none at first, then from
// about 100 ms up to about 30 s.
func backoff(failures int) time.Duration {
	if failures == 0 {
		return 0
	}
	limit := min(100*time.Millisecond<<min(failures-1, 10), 30*time.Second)
	return limit - rand.N(limit/4)
}
