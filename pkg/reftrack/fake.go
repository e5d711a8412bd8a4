package reftrack

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/pkg/reftrack/resume"
)

// Fake is for the tests of code that uses a tracker. It is a real [Tracker], whose API server is
// replaced by a map. So a new reference is Unknown at first, budgets apply, and only what is kept
// can be read. Give its Tracker to the code under test. It also works on the clock of testing/synctest.
type Fake struct {
	*Tracker
	server *memoryAPI
	woken  map[Referrer]struct{} // The tracker's lock guards it.
}

// NewFake returns a fake with no objects. It is started already, and runs until ctx ends.
func NewFake(ctx context.Context, opts Options) (*Fake, error) {
	kinds := newKindRegistry()
	server := newMemoryAPI(kinds)
	tracker, err := newTracker(server, kinds, opts)
	if err != nil {
		return nil, err
	}
	f := &Fake{Tracker: tracker, server: server, woken: map[Referrer]struct{}{}}
	tracker.waker.unclaimed = func(referrer Referrer) { f.woken[referrer] = struct{}{} }
	go func() { _ = tracker.Start(ctx) }()
	<-tracker.started
	return f, nil
}

// Put creates or replaces an object, and then settles. Its kind must be known to the tracker.
// As an API server would, it gives the object a UID and a creation time, and turns a Secret's stringData into data.
func (f *Fake) Put(obj client.Object) error {
	ref, err := f.refTo(obj)
	if err != nil {
		return err
	}
	f.server.put(ref, obj)
	f.Settle()
	return nil
}

// Delete removes an object at once, whatever finalizers it has, and then settles. It fails if there is no such object.
func (f *Fake) Delete(obj client.Object) error {
	ref, err := f.refTo(obj)
	if err != nil {
		return err
	}
	if err := f.server.delete(ref); err != nil {
		return err
	}
	f.Settle()
	return nil
}

func (f *Fake) refTo(obj client.Object) (Ref, error) {
	kind, err := f.kinds.of(obj)
	if err != nil {
		return Ref{}, err
	}
	ref := kind.refTo(client.ObjectKeyFromObject(obj))
	if !kind.canExist(ref) {
		return Ref{}, fmt.Errorf("%s has an invalid name or namespace", ref)
	}
	return ref, nil
}

// FailReads makes every later read of an object fail with err. An object is read when it is first
// tracked and when it changes. A nil err ends the failures, and settles without waiting for the next retry.
func (f *Fake) FailReads(ref Ref, err error) {
	f.server.failReads(ref, err)
	if err != nil {
		return
	}
	f.mu.Lock()
	if e, ok := f.entries[ref]; ok && e.retry != nil {
		e.stopRetrying()
		f.requestLocked(e, "")
	}
	f.mu.Unlock()
	f.Settle()
}

// Settle waits until the tracker has seen every change, and has tried to read every reference.
// It also returns if the tracker stops.
func (f *Fake) Settle() {
	_ = wait.PollUntilContextCancel(f.stopped, time.Millisecond, true, func(context.Context) (bool, error) {
		return f.isSettled(), nil
	})
}

func (f *Fake) isSettled() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	for scope, s := range f.streams {
		if s.version == "" || resume.Older(s.version, f.server.lastChangeIn(scope)) {
			return false
		}
	}
	return f.reads.isIdle() && !f.usage.hasFreed
}

// Woken settles, and returns the referrers that were woken since the last call, sorted.
// Those whose source was started went to its queue instead.
func (f *Fake) Woken() []Referrer {
	f.Settle()
	f.mu.Lock()
	defer f.mu.Unlock()
	woken := slices.SortedFunc(maps.Keys(f.woken), func(a, b Referrer) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	clear(f.woken)
	return woken
}
