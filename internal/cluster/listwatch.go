package cluster

import (
	"context"
	"errors"
	"reflect"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metainternalversion "k8s.io/apimachinery/pkg/apis/meta/internalversion"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/apimachinery/pkg/watch"
	toolscache "k8s.io/client-go/tools/cache"

	"github.com/refgate/refgate/internal/object"
	"github.com/refgate/refgate/pkg/reftrack/resume"
	"github.com/refgate/refgate/pkg/reftrack/retryafter"
)

// crdPollInterval is how often an absent CRD is looked for. Watching CRDs instead
// would need a permission, and would stream every schema in the cluster.
const crdPollInterval = 5 * time.Second

var errListAgain = apierrors.NewResourceExpired("the watch cannot be resumed")

// listWatch gives an informer one kind in one namespace, or in all. It adds what client-go's own lacks:
//
//   - The first list is consistent. A stale one would push an old config after a restart.
//   - Each object is trimmed as it arrives, and left out if it is another controller's.
//   - A watch that has silently stalled is given up and resumed.
//   - A restore of etcd is noticed.
//   - A CRD may be installed later, and in any of its versions.
type listWatch struct {
	*scope
	// sieve is nil if every object is kept.
	sieve *sieve
	// beforeFirstList is called once, when there is a list to return.
	beforeFirstList func(context.Context)
	firstList       sync.Once
	// held is what the informer has.
	held toolscache.Store

	mu sync.Mutex
	// listed is true if the informer may hold objects.
	listed bool
	// nextList, unless nil, is a list that the watch has taken, and that the informer is about to ask for.
	nextList *takenList
}

// takenList is a list that the informer does not have yet.
type takenList struct {
	list *metainternalversion.List
	// leftOut goes to the sieve only when the list goes to the informer, or an owner would be served before its objects are there.
	leftOut remainder
	// isHeld is true if the informer has just those objects already.
	isHeld bool
}

// IsWatchListSemanticsUnSupported keeps the informer from streaming its list through a watch, which ListWithContext would not see.
func (*listWatch) IsWatchListSemanticsUnSupported() bool { return true }

// List and Watch complete the interface. An informer calls only the methods that take a context.
func (l *listWatch) List(opts metav1.ListOptions) (runtime.Object, error) {
	return l.ListWithContext(context.Background(), opts)
}

func (l *listWatch) Watch(opts metav1.ListOptions) (watch.Interface, error) {
	return l.WatchWithContext(context.Background(), opts)
}

// ListWithContext retries until it has a list. The informer's own pauses grow to
// a minute, which is too long to wait for a CRD or a permission that has just been added.
func (l *listWatch) ListWithContext(ctx context.Context, _ metav1.ListOptions) (runtime.Object, error) {
	if taken := l.swapNextList(nil); taken != nil {
		l.sieve.replace(taken.leftOut)
		return taken.list, nil
	}
	backoff := wait.Backoff{Duration: 100 * time.Millisecond, Factor: 2, Jitter: 0.25, Steps: 10, Cap: 15 * time.Second}
	for {
		taken, err := l.listOnce(ctx)
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if err == nil {
			l.firstList.Do(func() { l.beforeFirstList(ctx) })
			l.setListed(true)
			l.sieve.replace(taken.leftOut)
			return taken.list, nil
		}
		l.health.listFailed(err)
		pause := retryafter.Of(err) + backoff.Step()
		if errors.Is(err, ErrNotInstalled) {
			if wasListed := l.setListed(false); wasListed { // The CRD has gone, and its objects with it.
				l.sieve.replace(newRemainder())
				return &metainternalversion.List{}, nil
			}
			pause = crdPollInterval
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
		}
	}
}

// listOnce takes a list, and moves the cursor to it.
func (l *listWatch) listOnce(ctx context.Context) (*takenList, error) {
	seen := l.cursor.Version()
	objects, leftOut, version, err := l.listKept(ctx, spareServer)
	if err == nil && isCostlyToList(l.spec.Kind) && resume.Older(version, seen) {
		// A cache may merely lag behind the one that was watched. Only a consistent list tells that from a restore.
		objects, leftOut, version, err = l.listKept(ctx, alwaysConsistent)
	}
	if err != nil {
		return nil, err
	}
	list := &metainternalversion.List{ListMeta: metav1.ListMeta{ResourceVersion: version}}
	restored := l.cursor.Reset(list.ResourceVersion)
	isHeld := len(objects) == len(l.held.ListKeys())
	for _, obj := range objects {
		if held, _, _ := l.held.Get(obj); reflect.DeepEqual(held, obj) {
			obj, _ = held.(object.Object) // One copy is enough.
		} else {
			isHeld = false
			// A watch that has passed the version of a change has reported it, unless history has changed.
			restored = restored || seen != "" && !resume.Older(seen, obj.GetResourceVersion()) && !l.sieve.hasLeftOut(obj)
		}
		l.cursor.Offer(obj)
		list.Items = append(list.Items, obj)
	}
	if restored {
		l.health.sawRestore()
	}
	return &takenList{list: list, leftOut: leftOut, isHeld: isHeld}, nil
}

// listKept returns the objects that the sieve keeps, what remains of the others, and the version of the list.
func (l *listWatch) listKept(ctx context.Context, fresh freshness) (objects []object.Object, leftOut remainder, version string, err error) {
	err = l.request(ctx, shortWait, func(ctx context.Context) (err error) {
		objects, leftOut = nil, newRemainder()
		version, err = l.client.list(ctx, l.spec, l.namespace, fresh, func(obj object.Object) error {
			if l.sieve.keepsListed(ctx, obj, leftOut) {
				objects = append(objects, obj)
			}
			return ctx.Err()
		})
		return err
	})
	return objects, leftOut, version, err
}

func (l *listWatch) swapNextList(next *takenList) (was *takenList) {
	l.mu.Lock()
	defer l.mu.Unlock()
	was, l.nextList = l.nextList, next
	return was
}

func (l *listWatch) setListed(listed bool) (was bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	was, l.listed = l.listed, listed
	return was
}
