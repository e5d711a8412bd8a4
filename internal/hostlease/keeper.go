// Package hostlease keeps the record of which namespace holds each host, in a Lease of the controller's own namespace.
//
// An object says when it was made, but not when it came to name a host, and a tenant can write all of its metadata.
// A Lease is out of a tenant's reach, and is the one kind of object that every install may read and write.
// Each write names the version that it replaces, so of two replicas that disagree the first to write is followed.
package hostlease

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/go-logr/logr"
	coordinationv1 "k8s.io/api/coordination/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	typedcoordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"

	"github.com/refgate/refgate/internal/model/ownership"
)

const (
	annotation = "refgate/host-owners"
	// pollInterval is how often the Lease is read. Our role has no watch on Leases.
	pollInterval = time.Second
	// writeInterval lets a burst of new hosts cost few writes.
	writeInterval  = 200 * time.Millisecond
	requestTimeout = 5 * time.Second
)

// Keeper keeps one fleet's record. It is safe for concurrent use.
type Keeper struct {
	client  typedcoordinationv1.LeaseInterface
	name    string
	leading <-chan struct{}
	// mayLackClaims reports whether builds may be behind the cluster.
	mayLackClaims func() bool
	log           logr.Logger
	wake          chan struct{}

	// Only Start uses these. lease is nil while there is none. saved is what was wanted at the last write, whether or not all fitted.
	lease   *coordinationv1.Lease
	saved   holdSet
	failing bool

	mu     sync.Mutex
	ledger *ledger
	// isCurrent is false from when another process's record is adopted until a build has been made from it.
	isCurrent bool
	// unread says why the Lease has not been read yet.
	unread error
}

// NewKeeper returns the keeper of the Lease with that name. It writes only once leading is closed,
// and releases no host while mayLackClaims is true.
func NewKeeper(
	client typedcoordinationv1.LeaseInterface, name string, leading <-chan struct{}, mayLackClaims func() bool, log logr.Logger,
) *Keeper {
	return &Keeper{
		client: client, name: name, leading: leading, mayLackClaims: mayLackClaims, log: log.WithValues("lease", name),
		wake: make(chan struct{}, 1), ledger: newLedger(), unread: errors.New("it has not been asked for"),
	}
}

// Err says why nothing may be translated yet, or returns nil. Without the record, hosts would go by the ages of objects.
func (k *Keeper) Err() error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.unread != nil {
		return fmt.Errorf("the owners of hosts have not been read from the Lease %s: %w", k.name, k.unread)
	}
	return nil
}

// Revision changes when a graph has to be translated again.
func (k *Keeper) Revision() uint64 {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.ledger.revision
}

// Record returns what to translate with, and its revision.
func (k *Keeper) Record() (ownership.Record, uint64) {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.ledger.record(), k.ledger.revision
}

// Built takes the holds that are claimed in a translation of the graph with that sequence, with that revision of the record.
func (k *Keeper) Built(sequence, revision uint64, holds []ownership.Hold) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.ledger.built(sequence, revision, holds) {
		k.isCurrent = true
		select {
		case k.wake <- struct{}{}:
		default:
		}
	}
}

// Applied says that a Kong has a config of the complete state. Nothing is released
// before that, since a Kong that is left alone may still serve what the build lacks.
func (k *Keeper) Applied() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.ledger.applied(time.Now())
}

// Start follows and writes the Lease until ctx ends.
func (k *Keeper) Start(ctx context.Context) error {
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for ctx.Err() == nil {
		k.logOutcome(ctx, k.sync(ctx))
		select {
		case <-time.After(writeInterval):
		case <-ctx.Done():
		}
		wake := k.wake
		if k.failing || !k.isLeading() {
			wake = nil
		}
		select {
		case <-wake:
		case <-poll.C:
		case <-ctx.Done():
		}
	}
	if k.isLeading() {
		ctx = context.WithoutCancel(ctx)
		k.logOutcome(ctx, k.sync(ctx))
	}
	return nil
}

func (k *Keeper) isLeading() bool {
	select {
	case <-k.leading:
		return true
	default:
		return false
	}
}

func (k *Keeper) sync(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	err := k.read(ctx)
	mayLackClaims := k.mayLackClaims()

	k.mu.Lock()
	if k.unread != nil {
		k.unread = err
	}
	now := time.Now()
	if mayLackClaims {
		k.ledger.postpone(now)
	}
	k.ledger.release(now)
	wanted, agreed, isCurrent := k.ledger.wanted(now), k.ledger.agreed, k.isCurrent
	k.mu.Unlock()

	if err != nil || !isCurrent || !k.isLeading() || maps.Equal(wanted, agreed) || k.saved != nil && maps.Equal(wanted, k.saved) {
		return err
	}
	return k.write(ctx, wanted, agreed)
}

func (k *Keeper) read(ctx context.Context) error {
	lease, err := k.client.Get(ctx, k.name, metav1.GetOptions{})
	var holds []ownership.Hold
	switch {
	case apierrors.IsNotFound(err):
		lease = nil
	case err != nil:
		return err
	case k.lease != nil && lease.Annotations[annotation] == k.lease.Annotations[annotation]:
		k.lease = lease
		return nil
	default:
		holds, err = decode(lease.Annotations[annotation])
		if err != nil {
			return fmt.Errorf("its annotation %s is damaged, so delete the Lease to have it written anew: %w", annotation, err)
		}
	}
	k.lease, k.saved = lease, nil

	k.mu.Lock()
	defer k.mu.Unlock()
	before := k.ledger.revision
	k.ledger.adopt(holds)
	k.isCurrent = k.isCurrent && k.ledger.revision == before
	return nil
}

func (k *Keeper) write(ctx context.Context, wanted, agreed holdSet) (err error) {
	kept, encoded := fit(wanted, agreed)
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: k.name, Annotations: map[string]string{annotation: encoded}}}
	if k.lease == nil {
		lease, err = k.client.Create(ctx, lease, metav1.CreateOptions{})
	} else {
		lease = k.lease.DeepCopy()
		metav1.SetMetaDataAnnotation(&lease.ObjectMeta, annotation, encoded)
		lease, err = k.client.Update(ctx, lease, metav1.UpdateOptions{})
	}
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) { // Another replica was quicker, and the next read follows it.
		return nil
	}
	if err != nil {
		return err
	}
	if wasWhole := len(k.saved) <= len(agreed); wasWhole && len(kept) < len(wanted) {
		k.log.Error(errors.New("the Lease is full"), "Some hosts of the largest namespaces have an owner only until a restart",
			"recorded", len(kept), "held", len(wanted))
	}
	k.lease, k.saved = lease, wanted

	k.mu.Lock()
	defer k.mu.Unlock()
	k.ledger.written(kept)
	return nil
}

// logOutcome logs the first failure of a run of them, and the recovery.
func (k *Keeper) logOutcome(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil:
		return
	case err != nil && !k.failing:
		k.log.Error(err, "Cannot keep the record of the owners of hosts, which takes get, create and update on leases; retrying")
	case err == nil && k.failing:
		k.log.Info("The owners of hosts are recorded again")
	}
	k.failing = err != nil
}
