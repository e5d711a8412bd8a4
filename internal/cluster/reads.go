package cluster

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

const (
	// maxReads is the most that one follower has under way.
	maxReads = 16
	// maxReadsPerNamespace leaves room for the others while one namespace's reads are slow.
	maxReadsPerNamespace = 12
	// readTimeout limits a read by name.
	readTimeout = 15 * time.Second
)

// readBackoff paces the retries of a read. With the jitter, the longest pause is 30 s.
var readBackoff = wait.Backoff{Duration: 80 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: math.MaxInt, Cap: 24 * time.Second}

var errTooLargeToList = errors.New("too few of the namespace's objects are referenced")

// answer is what a read has found under its names.
type answer struct {
	objects []object.Object
	version string
}

// requestLocked has a name read, unless that is under way. The caller dispatches.
func (f *follower) requestLocked(name *heldName) {
	if !name.busy {
		name.busy = true
		f.queue.push(name)
	}
}

// dispatchLocked begins as many reads as may be under way.
func (f *follower) dispatchLocked() {
	if !f.mayRead || f.readCtx == nil {
		return
	}
	// All namespaces are listed only after a new position, so that no tenant can have them listed again and again.
	if f.counted >= 0 {
		if all := f.queue.popAll(f.counted); all != nil {
			f.beginLocked(all)
		}
		f.counted = -1
	}
	hasRoom := func(namespace string) bool { return f.inFlightIn[namespace] < maxReadsPerNamespace }
	for f.inFlight < maxReads && f.queue.skipTo(hasRoom) {
		f.beginLocked(f.queue.pop())
	}
}

func (f *follower) beginLocked(r *read) {
	if len(r.names) == 0 {
		return
	}
	f.inFlight++
	f.inFlightIn[r.namespace]++
	f.held.begin(r)
	ctx := f.readCtx
	go func() {
		a, err := f.perform(ctx, r)
		if ctx.Err() == nil {
			f.finish(r, a, err)
		}
	}()
}

func (f *follower) perform(ctx context.Context, r *read) (answer, error) {
	switch {
	case !r.byList:
		return f.readByName(ctx, r)
	case r.namespace == "": // The scope was counted with its position.
		return f.find(ctx, r, f.namespace, metav1.ListOptions{})
	}
	switch _, count, err := f.count(ctx, r.namespace); {
	case err != nil:
		return answer{}, err
	case !isWorthAList(count, len(r.names)):
		return answer{}, errTooLargeToList
	default:
		return f.find(ctx, r, r.namespace, metav1.ListOptions{})
	}
}

// readByName takes what the API server has cached, provided that it is no older than the watch, which reports all that follows.
// A consistent read waits up to 100 ms on a busy cluster, and has an old server read the namespace's EndpointSlices from etcd.
// "Absent" is always confirmed by one: the object may have been created a moment before the route that names it.
func (f *follower) readByName(ctx context.Context, r *read) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	var names []string
	for service := range r.names {
		names = append(names, service.Name)
	}
	slices.Sort(names)
	consistent := byService(f.spec.Kind, names...)
	cached := consistent
	cached.ResourceVersion = cachedVersion

	watched := f.cursor.Version()
	a, err := f.find(ctx, r, r.namespace, cached)
	found := map[types.NamespacedName]bool{}
	for _, obj := range a.objects {
		if !object.IsDeleted(obj) {
			found[f.held.serviceOf(obj)] = true
		}
	}
	isRecent := a.version == watched || resume.Older(watched, a.version)
	if err != nil || isRecent && len(found) == len(names) {
		return a, err
	}
	return f.find(ctx, r, r.namespace, consistent)
}

// find takes a list, and keeps of it only what is under the names of a read.
func (f *follower) find(ctx context.Context, r *read, namespace string, opts metav1.ListOptions) (a answer, err error) {
	err = retryafter.Do(ctx, shortWait, func(ctx context.Context) (err error) {
		a.objects = nil
		a.version, err = f.client.pages(ctx, Watch{Kind: f.spec.Kind}, namespace, opts, func(obj object.Object) error {
			if r.names[f.held.serviceOf(obj)] != nil {
				a.objects = append(a.objects, obj)
			}
			return nil
		})
		return err
	})
	return a, err
}

func (f *follower) finish(r *read, a answer, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.inFlight--
	f.inFlightIn[r.namespace]--
	if f.inFlightIn[r.namespace] == 0 {
		delete(f.inFlightIn, r.namespace)
	}
	switch counts := f.held.end(r); {
	case !counts, errors.Is(err, errTooLargeToList):
		for _, name := range r.names {
			waiting := f.queue.push(name)
			waiting.isTooLarge = waiting.isTooLarge || counts
		}
	case err != nil:
		f.health.readEnded(err)
		f.retryLocked(r, err)
	default:
		f.health.readEnded(nil)
		for _, obj := range a.objects {
			f.cursor.Offer(obj)
		}
		f.notifyLocked(f.held.accept(r, a.objects, a.version)...)
	}
	f.health.setRereading(f.held.outdated > 0)
	f.dispatchLocked()
}

// retryLocked has a failed read repeated after a pause, and no sooner than the server has asked. What is held stays.
func (f *follower) retryLocked(r *read, err error) {
	const failuresUntilCap = 10
	var failures uint8
	for _, name := range r.names {
		name.err, name.failures = err, min(name.failures+1, failuresUntilCap)
		failures = max(failures, name.failures)
		if apierrors.IsForbidden(err) { // Waiting for it could take for ever.
			f.held.markOutdated(name, false)
		}
		if name.failures == 1 {
			f.notifyLocked(name)
		}
	}
	backoff, pause := readBackoff, time.Duration(0)
	for range failures {
		pause = backoff.Step()
	}
	time.AfterFunc(retryafter.Of(err)+pause, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		if !slices.ContainsFunc(slices.Collect(maps.Values(r.names)), func(name *heldName) bool { return !name.dropped }) {
			f.health.readEnded(nil) // No read may follow to say so. Any other that fails will be retried, and report that.
			return
		}
		for _, name := range r.names {
			f.queue.push(name)
		}
		f.dispatchLocked()
	})
}
