package cluster

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/internal/object"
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

// serveRecalls lists the kind whenever something that was left out may have become ours, until ctx ends.
// The watch goes on meanwhile. If it ends, the list that follows judges every object anew.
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
		_, err := l.client.list(ctx, l.spec, l.namespace, func(obj object.Object) error {
			l.sieve.passRecalled(obj, send)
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

func (s *sieve) passRecalled(obj object.Object, send func(watch.Event)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.recalling[client.ObjectKeyFromObject(obj)] {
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
