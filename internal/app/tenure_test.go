package app

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	clocktesting "k8s.io/utils/clock/testing"

	"github.com/refgate/refgate/internal/fleet"
)

type record = resourcelock.LeaderElectionRecord

// fakeLock is a Lease whose writes take time.
type fakeLock struct {
	resourcelock.Interface
	clock   *clocktesting.FakeClock
	holder  string
	latency time.Duration
	err     error
	// afterUpdate, unless nil, is called when a write has succeeded.
	afterUpdate func()
}

func (*fakeLock) Identity() string { return "us" }

func (*fakeLock) Describe() string { return "lease" }

func (*fakeLock) RecordEvent(string) {}

func (l *fakeLock) Get(context.Context) (*record, []byte, error) {
	return &record{HolderIdentity: l.holder}, nil, l.err
}

func (l *fakeLock) Update(_ context.Context, r record) error {
	l.clock.Step(l.latency)
	if l.err != nil {
		return l.err
	}
	l.holder = r.HolderIdentity
	if l.afterUpdate != nil {
		l.afterUpdate()
	}
	return nil
}

func newFakeTenure() (*tenure, *fakeLock) {
	lock := &fakeLock{clock: clocktesting.NewFakeClock(time.Unix(1, 0))}
	return newTenure(lock, lock.clock), lock
}

var ours = record{HolderIdentity: "us"}

func TestTenureCountsFromTheStartOfTheLastRenewalThatSucceeded(t *testing.T) {
	tenure, lock := newFakeTenure()
	lock.holder = "predecessor"
	_, _, _ = tenure.Get(t.Context())
	assert.Zero(t, tenure.Remaining())

	lock.latency = 3 * time.Second
	require.NoError(t, tenure.Update(t.Context(), ours))
	assert.Equal(t, 7*time.Second, tenure.Remaining())

	lock.err = errors.New("unreachable")
	require.Error(t, tenure.Update(t.Context(), ours))
	assert.Equal(t, 4*time.Second, tenure.Remaining())

	lock.err, lock.latency = nil, time.Minute // Frozen between a renewal and its answer.
	require.NoError(t, tenure.Update(t.Context(), ours))
	assert.Negative(t, tenure.Remaining())

	lock.latency = 0 // Nobody took the Lease meanwhile.
	_, _, _ = tenure.Get(t.Context())
	require.NoError(t, tenure.Update(t.Context(), ours))
	assert.Equal(t, renewDeadline, tenure.Remaining())

	require.NoError(t, tenure.Update(t.Context(), record{}))
	assert.Zero(t, tenure.Remaining(), "after a release")
}

func TestReplicaNeverLeadsAgainOnceAnotherMayHave(t *testing.T) {
	gone := apierrors.NewNotFound(schema.GroupResource{}, "lease")
	for name, tc := range map[string]struct {
		holder  string
		err     error
		frozen  time.Duration
		deposed bool
	}{
		"another holds it":               {holder: "rival", deposed: true},
		"another has released it":        {frozen: time.Minute, deposed: true},
		"it was deleted during a freeze": {err: gone, frozen: time.Minute, deposed: true},
		"it was deleted just now":        {err: gone},
		"it cannot be read":              {err: errors.New("unreachable"), frozen: time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			tenure, lock := newFakeTenure()
			require.NoError(t, tenure.Update(t.Context(), ours))
			lock.clock.Step(tc.frozen)
			lock.holder, lock.err = tc.holder, tc.err
			_, _, _ = tenure.Get(t.Context())
			lock.err = nil
			err := tenure.Update(t.Context(), ours)
			if !tc.deposed {
				require.NoError(t, err)
				assert.Positive(t, tenure.Remaining())
				return
			}
			assert.ErrorIs(t, err, errDeposed)
			assert.Zero(t, tenure.Remaining())
			assert.ErrorIs(t, tenure.Start(t.Context()), errDeposed)
		})
	}
}

func TestOnlyTheLeaderWritesToTheAPIServer(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	defer server.Close()
	tenure, lock := newFakeTenure()
	client, err := rest.HTTPClientFor(tenure.fence(&rest.Config{Host: server.URL}))
	require.NoError(t, err)
	send := func(method string) error {
		req, err := http.NewRequestWithContext(t.Context(), method, server.URL, http.NoBody)
		require.NoError(t, err)
		resp, err := client.Do(req)
		if err != nil {
			return err
		}
		return resp.Body.Close()
	}
	require.NoError(t, tenure.Update(t.Context(), ours))
	assert.NoError(t, send(http.MethodPut))
	lock.clock.Step(renewDeadline)
	assert.ErrorIs(t, send(http.MethodPut), fleet.ErrNotLeading)
	assert.NoError(t, send(http.MethodGet))
}

// The elector reads the Lease before it releases it, but goes by what it saw earlier to decide whether it is the holder.
func TestDeposedReplicaLeavesItsSuccessorTheLease(t *testing.T) {
	tenure, lock := newFakeTenure()
	elector, err := leaderelection.NewLeaderElector(leaderelection.LeaderElectionConfig{
		Lock: tenure, LeaseDuration: leaseDuration, RenewDeadline: renewDeadline, RetryPeriod: time.Second, ReleaseOnCancel: true,
		Callbacks: leaderelection.LeaderCallbacks{OnStartedLeading: func(context.Context) {}, OnStoppedLeading: func() {}},
	})
	require.NoError(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	renewals := 0
	lock.afterUpdate = func() {
		renewals++
		if renewals == 2 { // It is frozen past its Lease, and told to stop as it wakes up.
			lock.holder = "successor"
			stop()
		}
	}
	elector.Run(ctx)
	assert.Equal(t, "successor", lock.holder)
}
