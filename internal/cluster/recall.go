package cluster

import (
	"context"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// LeaveOut keeps the objects of other controllers out of the cache of a kind. It must be called before Start.
func (i *Informers) LeaveOut(kind object.Kind, ownership Ownership) {
	needs := i.Health.listedKinds(ownership.Needs())
	for _, l := range i.listWatches[kind] {
		l.sieve = newSieve(ownership, l.held, needs)
		i.Cache.sieves[kind] = append(i.Cache.sieves[kind], l.sieve)
	}
}

// Recall has the objects read again that were left out while an owner was not ours.
// It reports whether there are none. Otherwise [Ownership.Recalled] follows.
func (i *Informers) Recall(owner object.ID) (done bool) {
	done = true
	for _, sieves := range i.Cache.sieves {
		for _, s := range sieves {
			done = s.recall(owner) && done
		}
	}
	return done
}

func (s *sieve) recall(owner object.ID) (done bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.counts[owner] == 0 {
		return true
	}
	s.awaited[owner] = true
	s.signal()
	return false
}

// startRecalls serves recalls until stop is called, which waits for their end and may be called again.
func (l *listWatch) startRecalls(ctx context.Context, send func(watch.Event)) (stop func()) {
	if l.sieve == nil {
		return func() {}
	}
	var recalling sync.WaitGroup
	ctx, cancel := context.WithCancel(ctx)
	recalling.Go(func() { l.serveRecalls(ctx, send) })
	return func() {
		cancel()
		recalling.Wait()
	}
}

// serveRecalls lists the kind whenever something that was left out may have become ours, until ctx ends.
// The watch goes on meanwhile. A recall that is cut short is made up for when the sieve gets the next list.
func (l *listWatch) serveRecalls(ctx context.Context, send func(watch.Event)) {
	backoff := readBackoff
	for {
		select {
		case <-l.sieve.due:
		case <-ctx.Done():
			return
		}
		err := l.recallOnce(ctx, send)
		if ctx.Err() != nil {
			return
		}
		l.health.readEnded(err)
		if err == nil {
			backoff = readBackoff
			continue
		}
		l.sieve.signal()
		select {
		case <-time.After(retryafter.Of(err) + backoff.Step()):
		case <-ctx.Done():
		}
	}
}

func (l *listWatch) recallOnce(ctx context.Context, send func(watch.Event)) error {
	if !l.sieve.beginRecall() {
		return nil
	}
	err := l.request(ctx, shortWait, func(ctx context.Context) error {
		_, err := l.client.list(ctx, l.spec, l.namespace, alwaysConsistent, func(obj object.Object) error {
			l.sieve.passRecalled(obj, l.cursor.Version(), send)
			return nil
		})
		return err
	})
	if err == nil {
		l.sieve.endRecall()
	}
	return err
}

// beginRecall reports whether there is anything to recall.
func (s *sieve) beginRecall() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.recalling = map[types.NamespacedName]bool{}
	for name, owners := range s.leftOut.owners {
		if s.anyMayBeOurs(owners) {
			s.recalling[name] = true
		}
	}
	return len(s.recalling) > 0
}

// passRecalled sends an object of the list on, unless it is newer than the version that has been watched.
// The watch is about to bring that one, but first those before it, which would undo its edits for a moment.
func (s *sieve) passRecalled(obj object.Object, watched string, send func(watch.Event)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	name := client.ObjectKeyFromObject(obj)
	switch {
	case !s.recalling[name]:
	case resume.Older(watched, obj.GetResourceVersion()):
		delete(s.recalling, name)
	default:
		s.passLocked(watch.Event{Type: watch.Added, Object: obj}, send)
	}
}

// endRecall forgets the objects that the list did not have.
func (s *sieve) endRecall() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name := range s.recalling {
		s.recordLocked(name, nil)
	}
	s.recalling = nil
}
