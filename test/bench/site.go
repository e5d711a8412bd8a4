package main

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"time"

	"golang.org/x/sync/errgroup"
	coordinationv1 "k8s.io/api/coordination/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	gatewayv1 "sigs.k8s.io/gateway-api/apis/v1"

	kongv1 "github.com/refgate/refgate/pkg/apis/configuration/v1"
	"github.com/refgate/refgate/test/bench/report"
	"github.com/refgate/refgate/test/sandbox"
)

const (
	// writers is how many requests are in flight during a load.
	writers       = 16
	leaseInterval = 50 * time.Millisecond
	leasePatience = 10 * time.Second
	busyLease     = "busy"
)

// A site is a cluster, and the state that a controller must make of it.
type site struct {
	*sandbox.Cluster
	state
	name     string
	address  string
	versions string

	ours, theirs *sandbox.Account
	ca           *sandbox.CA
	loaded       map[string]int // How many objects of each set there are.

	// alive ends with the site, or with the reason why the Lease is no longer rewritten.
	alive context.Context
	stop  context.CancelCauseFunc
}

func openSite(ctx context.Context, name string, gatewayAPI bool) (*site, error) {
	progress("starting a cluster")
	crds := []string{sandbox.KongCRDs(), sandbox.Path("test", "testdata", "deprecated-crds"), sandbox.Path("test", "bench", "testdata")}
	if gatewayAPI {
		dir, err := sandbox.GatewayAPICRDs("standard")
		if err != nil {
			return nil, err
		}
		crds = append(crds, dir)
	}
	scheme := runtime.NewScheme()
	if err := errors.Join(kongv1.AddToScheme(scheme), gatewayv1.Install(scheme)); err != nil {
		return nil, err
	}
	// The sandbox's audit log would tax a controller for each Secret that it reads.
	cluster, err := sandbox.StartCluster(ctx, sandbox.ClusterOptions{
		CRDs: crds, Scheme: scheme, APIServerFlags: map[string]string{"audit-log-path": ""},
	})
	if err != nil {
		return nil, err
	}
	s := &site{Cluster: cluster, state: state{marks: marks{}}, name: name, ca: sandbox.NewCA("bench"), loaded: map[string]int{}}
	s.alive, s.stop = context.WithCancelCause(context.Background())
	if err := s.furnish(ctx); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *site) furnish(ctx context.Context) error {
	server, err := url.Parse(s.Config.Host)
	if err != nil {
		return err
	}
	version, err := s.Clientset.Discovery().ServerVersion()
	if err != nil {
		return err
	}
	s.address, s.versions = server.Host, "kube-apiserver "+version.GitVersion+" and etcd on the same machine"

	s.ours, err = s.ControllerAccount(ctx, systemNamespace, "refgate")
	if err != nil {
		return err
	}
	s.theirs, err = s.ServiceAccount(ctx, systemNamespace, "peer")
	if err != nil {
		return err
	}
	all := []string{"*"}
	if err := s.Grant(ctx, s.theirs, "", rbacv1.PolicyRule{APIGroups: all, Resources: all, Verbs: all}); err != nil {
		return err
	}
	lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: systemNamespace, Name: busyLease}}
	for _, obj := range append(fixtures(), lease) {
		if err := s.Client.Create(ctx, obj); err != nil {
			return err
		}
	}
	go func() { s.stop(fmt.Errorf("rewriting the Lease: %w", s.renew(lease))) }()
	return s.warmCRDs(ctx)
}

// renew moves the cluster's resourceVersion on, as nodes and leaders do in a real
// one. It outlasts the odd failure of an API server that is being loaded.
func (s *site) renew(lease *coordinationv1.Lease) error {
	ticker := time.NewTicker(leaseInterval)
	defer ticker.Stop()
	for renewed := time.Now(); ; {
		// Unlike an update, a patch needs no resourceVersion, which a failure would leave in doubt.
		patch := client.MergeFrom(lease.DeepCopy())
		lease.Spec.RenewTime = new(metav1.NewMicroTime(<-ticker.C))
		if err := s.Client.Patch(s.alive, lease, patch); err == nil {
			renewed = time.Now()
		} else if s.alive.Err() != nil || time.Since(renewed) > leasePatience {
			return err
		}
	}
}

// warmCRDs lists each custom kind. The API server sets up a kind's storage on
// first use, which would otherwise be on the first controller's clock.
func (s *site) warmCRDs(ctx context.Context) error {
	var crds apiextensionsv1.CustomResourceDefinitionList
	if err := s.Client.List(ctx, &crds); err != nil {
		return err
	}
	group, ctx := errgroup.WithContext(ctx)
	for _, crd := range crds.Items {
		group.Go(func() error {
			path := []string{"apis", crd.Spec.Group, crd.Status.StoredVersions[0], crd.Spec.Names.Plural}
			return s.Clientset.Discovery().RESTClient().Get().AbsPath(path...).Do(ctx).Error()
		})
	}
	return group.Wait()
}

// account gives each build of Refgate its own role, and any other peer every right.
func (s *site) account(c report.Controller) *sandbox.Account {
	if c.IsRefgate() {
		return s.ours
	}
	return s.theirs
}

// create brings a set of objects up to n. build may be called concurrently.
func (s *site) create(ctx context.Context, set string, n int, build func(i int) client.Object) error {
	start, first := time.Now(), s.loaded[set]
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	reported := start
	for i := first; i < n && groupCtx.Err() == nil; i++ {
		group.Go(func() error { return s.Client.Create(groupCtx, build(i)) })
		if time.Since(reported) > 10*time.Second {
			progress("created %s of %s %s", count(i), count(n), set)
			reported = time.Now()
		}
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil {
		return fmt.Errorf("creating %s: %w", set, err)
	}
	s.loaded[set] = n
	if n-first >= 100 {
		progress("created %s %s in %.1f s", count(n-first), set, time.Since(start).Seconds())
	}
	return nil
}

func (s *site) close() {
	s.stop(nil)
	if err := s.Stop(); err != nil {
		progress("stopping the cluster: %v", err)
	}
}
