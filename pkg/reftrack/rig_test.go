package reftrack

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// The tests here stage the races, and the long waits, that a real API server
// cannot be made to show on demand. They run on synctest's clock.

// fakeAPI is an API server whose answers a test can hold back or spoil.
type fakeAPI struct {
	mu      sync.Mutex
	version int
	objects map[Ref]*Object
	watches map[*watch.RaceFreeFakeWatcher]fakeWatch
	reads   map[Ref]int
	// history has the changes that a watch can start before: those after the version oldest.
	history []change
	oldest  int
	// stamps has the last change to each object, and attempts counts those to watch or to take a position.
	stamps   map[Ref]*metav1.PartialObjectMetadata
	attempts int
	// beforePosition, if set, is called without the lock.
	beforePosition func()
	// afterRead, if set, gets each answer on its way back.
	afterRead   func(ref Ref, notOlderThan string, a answer) (answer, error)
	positionErr error
	// roundTrip is how long a read takes. For that time, its answer counts as in flight.
	roundTrip                        time.Duration
	bytesInFlight, peakBytesInFlight int64
	// beforeWatch, if set, may refuse a watch. It is called with the lock held.
	beforeWatch func() error
}

// A fakeWatch, like a real one, is silent until the server has passed the version that it starts from.
type fakeWatch struct {
	scope Ref
	after int
}

type change struct {
	ref     Ref
	version int
	stamp   *metav1.PartialObjectMetadata
}

func covers(scope, ref Ref) bool { return scope.Name == "" || scope == ref }

func (f *fakeAPI) read(_ context.Context, ref Ref, notOlderThan string, l lane) (answer, error) {
	f.mu.Lock()
	f.reads[ref]++
	a, afterRead := answer{version: strconv.Itoa(f.version)}, f.afterRead
	if obj, ok := f.objects[ref]; ok {
		a.object, a.stamp = new(*obj), f.stamps[ref]
	}
	roundTrip, size := f.roundTrip, a.object.size()
	tooLarge := l == smallOnly && size >= smallAnswer
	if tooLarge {
		size = smallAnswer
	}
	f.bytesInFlight += size
	f.peakBytesInFlight = max(f.peakBytesInFlight, f.bytesInFlight)
	f.mu.Unlock()

	if roundTrip > 0 {
		<-time.After(roundTrip)
	}
	f.with(func() { f.bytesInFlight -= size })
	if tooLarge {
		return answer{}, errTooLarge
	}
	if afterRead != nil {
		return afterRead(ref, notOlderThan, a)
	}
	return a, nil
}

func (f *fakeAPI) position(context.Context, Ref) (string, error) {
	var before func()
	f.with(func() { f.attempts, before = f.attempts+1, f.beforePosition })
	if before != nil {
		before()
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.positionErr != nil {
		return "", f.positionErr
	}
	return strconv.Itoa(f.version), nil
}

func (f *fakeAPI) watch(ctx context.Context, scope Ref, from string, lifetime time.Duration) (watch.Interface, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.attempts++
	if f.beforeWatch != nil {
		if err := f.beforeWatch(); err != nil {
			return nil, err
		}
	}
	after, _ := strconv.Atoi(from)
	if after < f.oldest {
		return nil, apierrors.NewResourceExpired("too old")
	}
	w := watch.NewRaceFreeFake()
	for _, c := range f.history {
		if c.version > after && covers(scope, c.ref) {
			w.Modify(c.stamp)
		}
	}
	end := time.AfterFunc(lifetime, w.Stop)
	context.AfterFunc(ctx, func() {
		end.Stop()
		w.Stop()
	})
	f.watches[w] = fakeWatch{scope: scope, after: after}
	return w, nil
}

func (f *fakeAPI) with(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

// setQuietly writes an object, or deletes it if value is empty, and tells no watch.
func (f *fakeAPI) setQuietly(ref Ref, value string) {
	f.with(func() {
		f.version++
		f.objects[ref] = fakeObject(ref, value)
		f.stamps[ref] = stampOf(&metav1.ObjectMeta{
			Namespace: ref.Namespace, Name: ref.Name, ResourceVersion: strconv.Itoa(f.version),
			ManagedFields: []metav1.ManagedFieldsEntry{{Time: new(metav1.Now())}},
		})
		f.history = append(f.history, change{ref: ref, version: f.version, stamp: f.stamps[ref]})
		if value == "" {
			delete(f.objects, ref)
		}
	})
}

func fakeObject(ref Ref, value string) *Object {
	return &Object{Ref: ref, UID: types.UID(ref.Name), Data: Data{"": []byte(value)}}
}

// set is setQuietly with an event, and waits for the tracker to come to rest.
func (f *fakeAPI) set(ref Ref, value string) {
	f.setQuietly(ref, value)
	f.with(func() {
		for w, spec := range f.watches {
			if covers(spec.scope, ref) && f.version > spec.after {
				w.Modify(f.stamps[ref])
			}
		}
	})
	synctest.Wait()
}

// cut ends every watch. Until the next call, each new one fails with err, unless that is nil.
func (f *fakeAPI) cut(err error) {
	f.with(func() {
		f.beforeWatch = func() error { return err }
		for w := range f.watches {
			w.Stop()
		}
		clear(f.watches)
	})
	synctest.Wait()
}

// failReads has every read fail with err, unless that is nil.
func (f *fakeAPI) failReads(err error) {
	f.with(func() { f.afterRead = func(_ Ref, _ string, a answer) (answer, error) { return a, err } })
}

func (f *fakeAPI) readsOf(ref Ref) (n int) {
	f.with(func() { n = f.reads[ref] })
	return n
}

func (f *fakeAPI) openWatches() (n int) {
	f.with(func() {
		for w := range f.watches {
			if !w.IsStopped() {
				n++
			}
		}
	})
	return n
}

// rig is a running tracker.
type rig struct {
	*Tracker
	*fakeAPI
	queue workqueue.TypedRateLimitingInterface[reconcile.Request]
}

func inBothModes(t *testing.T, opts Options, test func(*testing.T, rig)) {
	t.Helper()
	for _, opts.Mode = range []Mode{Metadata, Named} {
		t.Run(string(opts.Mode), func(t *testing.T) { withRig(t, opts, test) })
	}
}

func withRig(t *testing.T, opts Options, test func(*testing.T, rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		api := &fakeAPI{
			version: 1, objects: map[Ref]*Object{}, stamps: map[Ref]*metav1.PartialObjectMetadata{},
			watches: map[*watch.RaceFreeFakeWatcher]fakeWatch{}, reads: map[Ref]int{},
		}
		tracker, err := newTracker(api, newKindRegistry(), opts)
		require.NoError(t, err)
		queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
		defer queue.ShutDown()
		require.NoError(t, tracker.Source("Ingress").Start(t.Context(), queue))
		go func() { _ = tracker.Start(t.Context()) }()
		test(t, rig{tracker, api, queue})
	})
}

func secret(name string) Ref {
	namespace, name, _ := strings.Cut(name, "/")
	return Ref{Kind: Secret, Namespace: namespace, Name: name}
}

func ingress(name string) Referrer { return Referrer{Kind: "Ingress", Name: name} }

// track sets a referrer's references, and waits for the tracker to come to rest.
func (r rig) track(name string, refs ...Ref) {
	r.Track(ingress(name), refs...)
	synctest.Wait()
}

// value returns the held value, or else the state in angle brackets.
func (r rig) value(ref Ref) string {
	result, _ := r.lookup(ref)
	if result.State != Present {
		return "<" + result.State.String() + ">"
	}
	return string(result.Object.Data[""])
}

// woken empties the queue.
func (r rig) woken() (names []string) {
	for r.queue.Len() > 0 {
		req, _ := r.queue.Get()
		r.queue.Done(req)
		names = append(names, req.Name)
	}
	slices.Sort(names)
	return names
}

// pass moves the fake clock on.
func pass(d time.Duration) {
	<-time.After(d)
	synctest.Wait()
}
