package app

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
)

// identityMark follows the Pod's name in the identity of a Refgate replica. Such a holder releases the Lease as it stops.
const identityMark = "_refgate-"

// predecessorLease is a Lease that reads as released once the Pod of the controller that holds it has ended.
//
// KIC stops without releasing its Lease, which would leave Kong without a controller until the Lease expires. Kong's
// Helm chart lets us watch Pods. Without that right, and in every case of doubt, the Lease expires as usual.
type predecessorLease struct {
	resourcelock.Interface
	// pods are those of the Lease's namespace.
	pods typedcorev1.PodInterface
	log  logr.Logger

	// watch is nil unless another controller holds the Lease. Only the elector's goroutine uses it.
	watch *holderWatch
}

// Get returns the Lease's record. The watch that it may start lasts as long as ctx, which the elector ends once it leads.
func (l *predecessorLease) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := l.Interface.Get(ctx)
	if err != nil {
		return record, raw, err
	}
	l.follow(ctx, record.HolderIdentity)
	if l.watch == nil || !hasEndedWith(l.watch.lastSeen(), record) {
		return record, raw, nil
	}
	l.log.Info("The leader's Pod has ended without releasing the Lease, so taking it now", "leader", record.HolderIdentity)
	released := *record
	released.HolderIdentity = ""
	return &released, raw, nil
}

// follow makes sure that the holder's Pod is being watched, and no other.
func (l *predecessorLease) follow(ctx context.Context, holder string) {
	if l.watch != nil && l.watch.holder != holder {
		l.watch.stop()
		l.watch = nil
	}
	podName, _, mayBePod := strings.Cut(holder, "_")
	if !mayBePod || strings.Contains(holder, identityMark) || l.watch != nil && !l.watch.isBroken() {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	watch := &holderWatch{holder: holder, stop: stop}
	if l.watch != nil {
		watch.pod = l.watch.lastSeen()
	}
	l.watch = watch
	go func() {
		defer stop()
		if err := watch.run(ctx, l.pods, podName); err != nil {
			l.log.V(1).Info("Cannot watch the leader's Pod, so its Lease will have to expire", "pod", podName, "cause", err.Error())
		}
	}()
}

// holderWatch is one watch of the Pod of a Lease's holder. Polling would not do: a Pod is deleted as soon as it has ended.
type holderWatch struct {
	holder string
	stop   context.CancelFunc

	mu  sync.Mutex
	pod *corev1.Pod
	// broken is true once the watch is over, and another is worth trying.
	broken bool
}

func (w *holderWatch) run(ctx context.Context, pods typedcorev1.PodInterface, name string) error {
	stream, err := pods.Watch(ctx, metav1.ListOptions{FieldSelector: fields.OneTermEqualSelector("metadata.name", name).String()})
	if err == nil {
		defer stream.Stop()
		for event := range stream.ResultChan() {
			if pod, isPod := event.Object.(*corev1.Pod); isPod {
				w.mu.Lock()
				w.pod = pod
				w.mu.Unlock()
			}
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.broken = !apierrors.IsForbidden(err)
	return err
}

// lastSeen returns the Pod's last state, also after it was deleted. It is nil if there has been no such Pod.
func (w *holderWatch) lastSeen() *corev1.Pod {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pod
}

func (w *holderWatch) isBroken() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.broken
}

// hasEndedWith reports whether the process that wrote a record is certain to have ended with a Pod.
//
// That a Pod is gone or has failed proves nothing: it may have been deleted by force, or given up with its node,
// and still run. Only the kubelet's word that each container has exited does.
func hasEndedWith(pod *corev1.Pod, record *resourcelock.LeaderElectionRecord) bool {
	if pod == nil || pod.Status.StartTime == nil {
		return false
	}
	if pod.Status.Phase != corev1.PodSucceeded && pod.Status.Phase != corev1.PodFailed {
		return false
	}
	var ended time.Time
	for _, container := range pod.Status.ContainerStatuses {
		exit := container.State.Terminated
		if exit == nil || exit.FinishedAt.IsZero() {
			return false
		}
		if exit.FinishedAt.After(ended) {
			ended = exit.FinishedAt.Time
		}
	}
	// A Pod of the same name may be another than the holder's. These times all come from
	// the clock of the holder's node, and the Pod's are rounded down to a second.
	return !record.AcquireTime.Before(pod.Status.StartTime) && record.RenewTime.Time.Before(ended.Add(time.Second))
}
