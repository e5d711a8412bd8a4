package app

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

var (
	podStarted  = time.Date(2026, 1, 1, 10, 0, 0, 0, time.UTC)
	podFinished = podStarted.Add(time.Hour)
)

// endedPod returns a Pod whose two containers have exited, the last at podFinished.
func endedPod() *corev1.Pod {
	exitedAt := func(at time.Time) corev1.ContainerStatus {
		exit := &corev1.ContainerStateTerminated{FinishedAt: metav1.NewTime(at)}
		return corev1.ContainerStatus{State: corev1.ContainerState{Terminated: exit}}
	}
	return &corev1.Pod{Status: corev1.PodStatus{
		Phase:             corev1.PodSucceeded,
		StartTime:         new(metav1.NewTime(podStarted)),
		ContainerStatuses: []corev1.ContainerStatus{exitedAt(podFinished), exitedAt(podFinished.Add(-time.Minute))},
	}}
}

// heldBy returns a record that was acquired and last renewed during the life of endedPod.
func heldBy(holder string) record {
	return record{
		HolderIdentity: holder,
		AcquireTime:    metav1.NewTime(podStarted.Add(time.Second)),
		RenewTime:      metav1.NewTime(podFinished.Add(900 * time.Millisecond)),
	}
}

func TestOnlyTheKubeletsWordEndsAHolder(t *testing.T) {
	for name, c := range map[string]struct {
		edit func(*corev1.PodStatus, *record)
		want bool
	}{
		"it exited":                        {func(*corev1.PodStatus, *record) {}, true},
		"it is killed":                     {func(s *corev1.PodStatus, _ *record) { s.Phase = corev1.PodFailed }, true},
		"its containers will be restarted": {func(s *corev1.PodStatus, _ *record) { s.Phase = corev1.PodRunning }, false},
		"it was given up with its node": {func(s *corev1.PodStatus, _ *record) {
			s.Phase, s.ContainerStatuses[1].State = corev1.PodFailed, corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}
		}, false},
		"the kubelet lost track of a container": {func(s *corev1.PodStatus, _ *record) {
			s.ContainerStatuses[1].State.Terminated = &corev1.ContainerStateTerminated{Reason: "ContainerStatusUnknown"}
		}, false},
		"it has no container's status": {func(s *corev1.PodStatus, _ *record) { s.ContainerStatuses = nil }, false},
		"it never started":             {func(s *corev1.PodStatus, _ *record) { s.StartTime = nil }, false},
		"the holder is an earlier Pod of that name": {func(_ *corev1.PodStatus, r *record) {
			r.AcquireTime = metav1.NewTime(podStarted.Add(-time.Millisecond))
		}, false},
		"the holder has renewed since": {func(_ *corev1.PodStatus, r *record) {
			r.RenewTime = metav1.NewTime(podFinished.Add(time.Second))
		}, false},
	} {
		pod, held := endedPod(), heldBy("kic_1")
		c.edit(&pod.Status, &held)
		assert.Equal(t, c.want, hasEndedWith(pod, &held), name)
	}
}

type heldLock struct {
	resourcelock.Interface
	held record
}

func (l *heldLock) Get(context.Context) (*record, []byte, error) { return new(l.held), nil, nil }

// fakePods keeps the watches that were asked for, which end with their contexts.
type fakePods struct {
	typedcorev1.PodInterface
	err       error
	selectors []string
	stream    *watch.RaceFreeFakeWatcher
}

func (p *fakePods) Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error) {
	p.selectors, p.stream = append(p.selectors, opts.FieldSelector), watch.NewRaceFreeFake()
	context.AfterFunc(ctx, p.stream.Stop)
	return p.stream, p.err
}

// testSuccession runs a test whose holder function reads the Lease, and waits for any watch that this starts.
func testSuccession(t *testing.T, test func(t *testing.T, lock *heldLock, pods *fakePods, holder func() string)) {
	synctest.Test(t, func(t *testing.T) {
		lock, pods := &heldLock{held: heldBy("kic_1")}, &fakePods{}
		lease := &predecessorLease{Interface: lock, pods: pods, log: logr.Discard()}
		test(t, lock, pods, func() string {
			synctest.Wait()
			held, _, err := lease.Get(t.Context())
			require.NoError(t, err)
			synctest.Wait()
			return held.HolderIdentity
		})
	})
}

func TestLeaseReadsAsReleasedOnceThePodHasEnded(t *testing.T) {
	testSuccession(t, func(t *testing.T, lock *heldLock, pods *fakePods, holder func() string) {
		assert.Equal(t, "kic_1", holder())
		assert.Equal(t, "kic_1", holder())
		assert.Equal(t, []string{"metadata.name=kic"}, pods.selectors)

		pods.stream.Delete(endedPod())
		pods.stream.Stop()
		assert.Empty(t, holder())

		// Another replica of KIC was quicker.
		first := pods.stream
		lock.held = heldBy("other_2")
		assert.Equal(t, "other_2", holder())
		assert.True(t, first.IsStopped())
		assert.Equal(t, "metadata.name=other", pods.selectors[len(pods.selectors)-1])
	})
}

func TestHoldersPodIsWatchedAgainUnlessThatIsForbidden(t *testing.T) {
	testSuccession(t, func(t *testing.T, _ *heldLock, pods *fakePods, holder func() string) {
		pods.err = errors.New("connection refused")
		assert.Equal(t, "kic_1", holder())
		pods.err = apierrors.NewForbidden(corev1.Resource("pods"), "kic", errors.New("no role"))
		assert.Equal(t, "kic_1", holder())
		assert.Equal(t, "kic_1", holder())
		assert.Len(t, pods.selectors, 2)
	})
}

func TestRefgatesOwnPodsAreNotWatched(t *testing.T) {
	testSuccession(t, func(t *testing.T, lock *heldLock, pods *fakePods, holder func() string) {
		lock.held = heldBy("refgate-0_refgate-1")
		assert.Equal(t, "refgate-0_refgate-1", holder())
		assert.Empty(t, pods.selectors)
	})
}
