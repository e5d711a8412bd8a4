package app

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/go-logr/logr"
	typedcoordinationv1 "k8s.io/client-go/kubernetes/typed/coordination/v1"
	typedcorev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/refgate/refgate/internal/admission"
	"github.com/refgate/refgate/internal/cluster"
	"github.com/refgate/refgate/internal/controller"
	"github.com/refgate/refgate/internal/diagnostics"
	"github.com/refgate/refgate/internal/fleet"
	"github.com/refgate/refgate/internal/graph"
	"github.com/refgate/refgate/internal/restore"
	"github.com/refgate/refgate/internal/status"
	"github.com/refgate/refgate/internal/store"
	"github.com/refgate/refgate/internal/version"
	"github.com/refgate/refgate/pkg/reftrack"
)

// refreshGrace keeps a passing outage of the API server from giving an Event to every object that references a Secret.
const refreshGrace = 2 * time.Minute

// runController wires the stages together, in the order in which data flows through them, and runs them until ctx ends.
func runController(ctx context.Context, s *settings, log logr.Logger) error {
	config, err := s.restConfig()
	if err != nil {
		return err
	}
	mgr, err := newManager(config, s, log)
	if err != nil {
		return err
	}
	if err := s.election.restrict(mgr, &s.fleet); err != nil {
		return err
	}
	config = s.election.fence(config)

	s.controller.SecretWatch = reftrack.Mode(s.secretWatch)
	from, err := connect(config, s, log)
	if err != nil {
		return err
	}
	objects := store.New()
	reconcilers := controller.NewRunner(s.controller, from, objects, s.cacheSyncTimeout, log)
	graphs := graph.NewUpdater(objects)
	pause := restore.NewPause(graphs, reconcilers, log)
	from.Informers.Health.OnRestore(pause.SawSign)
	mayLackClaims := func() bool { return slices.ContainsFunc(reconcilers.KindsBehind(), claimsHosts) || pause.IsOn() }

	writer, err := newStatusWriter(config, from, s, log)
	if err != nil {
		return err
	}
	watchers, err := newObservers(mgr, s, writer)
	if err != nil {
		return err
	}
	metrics.Registry.MustRegister(diagnostics.ReferenceCollector(from.Tracker.Stats))
	metrics.Registry.MustRegister(diagnostics.WatchCollector(from.Informers.Health.States))
	metrics.Registry.MustRegister(diagnostics.BackendCollector(reconcilers.BackendStates))
	metrics.Registry.MustRegister(diagnostics.CacheCollector(from.Informers.Cache.Counts))

	fleetOptions, err := s.fleetOptions(mgr, fleet.DefaultFleet, mayLackClaims, log)
	if err != nil {
		return err
	}
	defaultFleet := fleet.NewFleet(fleet.DefaultFleet, graphs, fleetOptions, watchers, log)
	discovery := s.kong.discovery(from.Client, s.watchRenewal, log)
	if err := s.kong.addKongsTo(mgr, discovery, defaultFleet); err != nil {
		return err
	}
	dedicated, err := s.addGatewayFleets(mgr, graphs, mayLackClaims, discovery, watchers, log)
	if err != nil {
		return err
	}
	fleets := append([]*fleet.Fleet{defaultFleet}, dedicated...)
	reviewer := &admission.Reviewer{Options: s.controller, Cluster: from, Store: objects, Fleets: fleets}
	if err := s.webhook.start(mgr, reviewer, log); err != nil {
		return err
	}

	err = errors.Join(
		mgr.Add(from.Informers),
		mgr.Add(from.Tracker),
		reconcilers.SetupWithManager(mgr),
		mgr.Add(onEveryReplica{pause}),
		mgr.Add(onEveryReplica{defaultFleet}),
		mgr.Add(writer),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("initial-state", func(*http.Request) error { return readiness(reconcilers, fleets) }),
	)
	if err != nil {
		return fmt.Errorf("starting: %w", err)
	}
	log.Info("Starting", "version", version.Release(),
		"ingressClass", s.controller.IngressClass, "secretWatch", s.secretWatch, "leaderElection", s.election.enabled)
	if selector := s.controller.Shard; selector.IsSet() {
		log.Info("This install is a shard: it sees only the Ingresses, routes and consumers that match", "selector", selector.String())
	}
	return mgr.Start(ctx)
}

// readiness says what the initial state lacks, or returns nil.
func readiness(reconcilers *controller.Runner, fleets []*fleet.Fleet) error {
	errs := []error{reconcilers.Err()}
	for _, f := range fleets {
		errs = append(errs, f.Err())
	}
	return errors.Join(errs...)
}

func connect(config *rest.Config, s *settings, log logr.Logger) (c controller.Cluster, err error) {
	c.Client, err = cluster.NewClient(config)
	if err != nil {
		return c, err
	}
	c.Informers, err = cluster.NewInformers(c.Client, controller.Watches(s.controller), s.watchRenewal, log)
	if err != nil {
		return c, err
	}

	opts := controller.TrackerOptions(s.controller)
	opts.Mode, opts.Budget, opts.WatchRenewal, opts.Logger = s.controller.SecretWatch, s.budget, s.watchRenewal, log
	opts.Grace, opts.OnRestore = refreshGrace, c.Informers.Health.SuspectRestore
	c.Tracker, err = reftrack.New(config, opts)
	return c, err
}

func newStatusWriter(config *rest.Config, from controller.Cluster, s *settings, log logr.Logger) (*status.Writer, error) {
	opts := s.status
	opts.Install = s.install()
	var events *status.Events
	if s.emitEvents {
		client, err := typedcorev1.NewForConfig(config)
		if err != nil {
			return nil, fmt.Errorf("creating the client for Events: %w", err)
		}
		leases, err := typedcoordinationv1.NewForConfig(config)
		if err != nil {
			return nil, fmt.Errorf("creating the client for Leases: %w", err)
		}
		events = status.NewEvents(client, leases, opts.Install, log)
	}
	return status.NewWriter(opts, from.Client, from.Informers, events, log), nil
}
