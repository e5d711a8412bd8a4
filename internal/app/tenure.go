package app

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/clock"

	"github.com/refgate/refgate/internal/fleet"
)

const (
	// leaseDuration is how long the Lease must go without a renewal before another replica takes it.
	leaseDuration = 15 * time.Second
	// renewDeadline is how long a renewal entitles the leader to act. The difference is for requests that are on their way.
	renewDeadline = 10 * time.Second
)

var errDeposed = errors.New("leader election lost: the Lease was taken from this replica")

// tenure is a Lease that knows for how long this replica is certain to hold it.
//
// The elector does not: it notices a lost Lease only after trying to renew it for a while, and counts
// that while from when it wakes up. A process that was frozen would go on as the leader until then.
type tenure struct {
	resourcelock.Interface
	clock clock.PassiveClock
	// deposed is closed once the Lease may have had another holder. That one may have pushed
	// what this replica has yet to hear of, so this one must restart, and read the cluster anew.
	deposed chan struct{}

	mu sync.Mutex
	// renewed is when the last renewal that succeeded was begun. A rival's clock starts later. It is zero until the first.
	renewed time.Time
	// over is true once this replica is deposed, or has released the Lease.
	over bool
	// isForeign is true if the Lease was not this replica's when it was last read, and has not been written since.
	isForeign bool
}

func newTenure(lock resourcelock.Interface, clock clock.PassiveClock) *tenure {
	return &tenure{Interface: lock, clock: clock, deposed: make(chan struct{})}
}

// Start fails as soon as this replica is deposed, which stops the manager.
func (t *tenure) Start(ctx context.Context) error {
	select {
	case <-t.deposed:
		return errDeposed
	case <-ctx.Done():
		return nil
	}
}

// Remaining returns for how long this replica may act as the leader. That is zero or less if it may not.
func (t *tenure) Remaining() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.remainingLocked()
}

func (t *tenure) remainingLocked() time.Duration {
	if t.over || t.renewed.IsZero() {
		return 0
	}
	// The monotonic clock stands still while a machine is suspended, and the wall clock can be set back.
	now := t.clock.Now()
	return renewDeadline - max(now.Sub(t.renewed), now.Round(0).Sub(t.renewed.Round(0)))
}

func (t *tenure) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := t.Interface.Get(ctx)
	t.mu.Lock()
	defer t.mu.Unlock()
	hasOtherHolder := err == nil && record.HolderIdentity != t.Identity()
	if err == nil {
		t.isForeign = hasOtherHolder
	}
	mayHaveHadOne := apierrors.IsNotFound(err) && t.remainingLocked() <= 0
	if !t.renewed.IsZero() && !t.over && (hasOtherHolder || mayHaveHadOne) {
		t.over = true
		close(t.deposed)
	}
	return record, raw, err
}

func (t *tenure) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return t.write(ctx, record, t.Interface.Create)
}

func (t *tenure) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return t.write(ctx, record, t.Interface.Update)
}

func (t *tenure) write(
	ctx context.Context, record resourcelock.LeaderElectionRecord, send func(context.Context, resourcelock.LeaderElectionRecord) error,
) error {
	t.mu.Lock()
	began, wasOver, isForeign := t.clock.Now(), t.over, t.isForeign
	isRelease := record.HolderIdentity != t.Identity()
	t.over = wasOver || isRelease
	t.mu.Unlock()
	if wasOver && !isRelease {
		return errDeposed
	}
	// The elector releases a Lease that it once held, whoever has it now. That would depose the
	// successor, and let a third replica lead at once, while the successor still takes itself for the leader.
	if isRelease && isForeign {
		return nil
	}
	if err := send(ctx, record); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.renewed, t.isForeign = began, false
	return nil
}

// fence returns a config whose clients read as ever, and write only while the tenure lasts.
func (t *tenure) fence(config *rest.Config) *rest.Config {
	config = rest.CopyConfig(config)
	config.Wrap(func(next http.RoundTripper) http.RoundTripper { return fencedWrites{t, next} })
	return config
}

type fencedWrites struct {
	tenure *tenure
	next   http.RoundTripper
}

func (f fencedWrites) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.Method != http.MethodGet && f.tenure.Remaining() <= 0 {
		if req.Body != nil {
			_ = req.Body.Close()
		}
		return nil, fleet.ErrNotLeading
	}
	return f.next.RoundTrip(req)
}

// WrappedRoundTripper lets client-go reach the connections below.
func (f fencedWrites) WrappedRoundTripper() http.RoundTripper { return f.next }
