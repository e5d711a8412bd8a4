package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/go-logr/logr"
	"github.com/google/uuid"
	"github.com/spf13/pflag"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	coordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/shard"
)

const (
	serviceAccountNamespaceFile = "/var/run/secrets/kubernetes.io/serviceaccount/namespace"
	// leaseRequestTimeout is half the time that a leader has to renew, so that one hung request does not cost the lease.
	leaseRequestTimeout = 5 * time.Second
	// leaseRetryPeriod is the time between two renewals. A standby notices a free Lease within 2.2 times as long.
	leaseRetryPeriod = time.Second
)

// electionSettings name the Lease. The default is KIC's Lease, so that while Refgate replaces KIC,
// or is rolled back, only one of the two pushes.
type electionSettings struct {
	id, namespace, force string
	enabled              bool    // Set by complete.
	tenure               *tenure // Set by configure, if enabled.
}

func (e *electionSettings) addFlags(f *pflag.FlagSet) {
	f.StringVar(&e.id, "election-id", "5b374a9e.konghq.com",
		"Name of the Lease that the replicas elect a leader with. A digest of --watch-label-selector is added, if that is set.")
	f.StringVar(&e.namespace, "election-namespace", "", "Namespace of that Lease. Unset, the pod's.")
	f.Var(OneOf(&e.force, "auto", "enabled", "disabled"), "force-leader-election",
		"Whether to elect a leader. With auto, under --kong-admin-svc, or once a Kong turns out to have a database.")
}

// complete decides whether to elect a leader.
// The sidecars of DB-less Kongs must not, because each is the only replica that can reach its Kong.
func (e *electionSettings) complete(discovers bool, selector shard.Selector) error {
	// This holds for an --election-id that was given too: Kong's chart gives the same to all installs of a class.
	e.id = selector.Qualify(e.id)
	e.enabled = e.force == "enabled" || e.force == "auto" && discovers
	own, _ := os.ReadFile(serviceAccountNamespaceFile) // There is none outside a pod.
	e.namespace = cmp.Or(e.namespace, os.Getenv("POD_NAMESPACE"), strings.TrimSpace(string(own)))
	switch {
	case !e.enabled:
	case e.namespace == "":
		return errors.New("leader election needs a namespace for its Lease: set --election-namespace or POD_NAMESPACE")
	case len(validation.IsDNS1123Label(e.namespace)) > 0:
		return fmt.Errorf("--election-namespace: %q is not the name of a namespace", e.namespace)
	case len(validation.IsDNS1123Subdomain(e.id)) > 0:
		return fmt.Errorf("--election-id: %q is not a name that a Lease can have", e.id)
	}
	return nil
}

// configure makes a manager take part in the election, if there is one.
func (e *electionSettings) configure(opts *manager.Options, config *rest.Config, log logr.Logger) error {
	if !e.enabled {
		return nil
	}
	core, err := typedcorev1.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("creating the client for the leader's Pod: %w", err)
	}
	config = rest.CopyConfig(config)
	config.Timeout = leaseRequestTimeout
	config.RateLimiter, config.QPS = nil, -1 // A renewal must not queue behind reads of Secrets.
	client, err := coordinationv1.NewForConfig(config)
	if err != nil {
		return fmt.Errorf("creating the client for the Lease: %w", err)
	}
	host, _ := os.Hostname()
	lock := &resourcelock.LeaseLock{
		LeaseMeta:  metav1.ObjectMeta{Namespace: e.namespace, Name: e.id},
		Client:     client,
		LockConfig: resourcelock.ResourceLockConfig{Identity: cmp.Or(os.Getenv("POD_NAME"), host) + identityMark + uuid.NewString()},
	}
	// The manager releases the lease only once every stage has stopped, the pushers included.
	opts.LeaderElection, opts.LeaderElectionID, opts.LeaderElectionReleaseOnCancel = true, e.id, true
	opts.LeaseDuration, opts.RenewDeadline, opts.RetryPeriod = new(leaseDuration), new(renewDeadline), new(leaseRetryPeriod)
	log = log.WithValues("lease", lock.Describe())
	inheritable := &predecessorLease{Interface: lock, pods: core.Pods(e.namespace), log: log}
	e.tenure = newTenure(&loggingLease{Interface: inheritable, log: log}, clock.RealClock{})
	opts.LeaderElectionResourceLockInterface = e.tenure
	return nil
}

// restrict lets fleets with the options push only while this replica holds the Lease, and has the manager stop if it is deposed.
func (e *electionSettings) restrict(mgr manager.Manager, opts *fleet.Options) error {
	opts.Leading = mgr.Elected()
	if !e.enabled {
		opts.Database.NeedsElection = e.force == "auto"
		return nil
	}
	opts.Lease = e.tenure
	return mgr.Add(onEveryReplica{e.tenure})
}

// fence returns a config whose clients write only while this replica holds the Lease.
func (e *electionSettings) fence(config *rest.Config) *rest.Config {
	if !e.enabled {
		return config
	}
	return e.tenure.fence(config)
}

// loggingLease logs each change of leader, and each new kind of failure, once. One goroutine uses it at a time.
type loggingLease struct {
	resourcelock.Interface
	log       logr.Logger
	holder    string
	lastError map[string]string // The message that was last logged, by verb.
}

func (l *loggingLease) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := l.Interface.Get(ctx)
	if !apierrors.IsNotFound(err) {
		l.logOutcome(ctx, "get", record, err)
	}
	return record, raw, err
}

func (l *loggingLease) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	err := l.Interface.Create(ctx, record)
	l.logOutcome(ctx, "create", &record, err)
	return err
}

func (l *loggingLease) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	err := l.Interface.Update(ctx, record)
	l.logOutcome(ctx, "update", &record, err)
	return err
}

func (l *loggingLease) logOutcome(ctx context.Context, verb string, record *resourcelock.LeaderElectionRecord, err error) {
	switch {
	case err == nil:
		delete(l.lastError, verb)
		l.logHolder(record.HolderIdentity)
	case apierrors.IsConflict(err), apierrors.IsAlreadyExists(err), errors.Is(ctx.Err(), context.Canceled):
		// Another replica was quicker, or this one is stopping.
	case apierrors.IsForbidden(err):
		l.logOnce(verb, err,
			"Not allowed to use the Lease, so this replica pushes nothing: grant get, create and update on leases in its namespace")
	default:
		l.logOnce(verb, err, "Cannot read or write the Lease; retrying")
	}
}

func (l *loggingLease) logOnce(verb string, err error, message string) {
	if l.lastError[verb] != message {
		l.lastError = map[string]string{verb: message}
		l.log.Error(err, message)
	}
}

func (l *loggingLease) logHolder(holder string) {
	switch {
	case holder == l.holder:
	case holder == l.Identity():
		l.log.Info("This replica is now the leader")
	case holder != "":
		l.log.Info("Standing by: another replica is the leader", "leader", holder)
	case l.holder == l.Identity():
		l.log.Info("Released the Lease")
	}
	l.holder = holder
}
