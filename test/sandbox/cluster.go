package sandbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/kubernetes"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	logf "sigs.k8s.io/controller-runtime/pkg/log"
)

const (
	// startTimeout allows for a machine that is compiling at the same time.
	startTimeout = 3 * time.Minute
	pollInterval = 20 * time.Millisecond
)

// ClusterOptions configures [StartCluster]. The zero value gives a cluster with
// no CRDs.
type ClusterOptions struct {
	// CRDs are files or directories to install, such as [KongCRDs] and
	// [GatewayAPICRDs].
	CRDs []string
	// Scheme is the client's. The built-in kinds and CRDs are added to it.
	Scheme *runtime.Scheme
	// APIServerFlags and EtcdFlags add to or replace the sandbox's flags. Names
	// have no leading dashes.
	APIServerFlags, EtcdFlags map[string]string
}

// A Cluster is a kube-apiserver with RBAC and its etcd. It has no nodes and no
// controller manager: nothing creates Pods or EndpointSlices, collects garbage
// or finishes deleting a namespace.
type Cluster struct {
	// Config, Client, Clientset and the file Kubeconfig act as an administrator,
	// with no cache and no rate limit.
	Config     *rest.Config
	Client     client.WithWatch
	Clientset  kubernetes.Interface
	Kubeconfig string
	// Dir holds the cluster's files and is removed by Stop.
	Dir string

	plane           envtest.ControlPlane
	etcd, apiServer *tether
	log             *os.File
}

// StartCluster starts a cluster, installing the programs for it on first use.
// ctx bounds only the start.
func StartCluster(ctx context.Context, opts ClusterOptions) (*Cluster, error) {
	// Without a logger controller-runtime prints a stack trace after 30 seconds.
	// Only the first call counts, so a caller's own logger stays.
	logf.SetLogger(logr.Discard())

	dir, err := os.MkdirTemp("", "refgate-sandbox-")
	if err != nil {
		return nil, err
	}
	c := &Cluster{Dir: dir, Kubeconfig: filepath.Join(dir, "kubeconfig")}
	if err := c.start(ctx, opts); err != nil {
		return nil, errors.Join(fmt.Errorf("start cluster: %w\n%s", err, c.logTail()), c.Stop())
	}
	return c, nil
}

func (c *Cluster) start(ctx context.Context, opts ClusterOptions) (err error) {
	c.log, err = os.Create(filepath.Join(c.Dir, "control-plane.log"))
	if err != nil {
		return err
	}
	if err := c.startEtcd(opts.EtcdFlags); err != nil {
		return fmt.Errorf("etcd: %w", err)
	}
	if err := c.configureAPIServer(opts.APIServerFlags); err != nil {
		return err
	}
	if err := c.startAPIServer(); err != nil {
		return fmt.Errorf("kube-apiserver: %w", err)
	}
	if err := c.connect(opts.Scheme); err != nil {
		return err
	}
	if err := c.waitReady(ctx); err != nil {
		return err
	}
	return c.InstallCRDs(ctx, opts.CRDs...)
}

func (c *Cluster) startEtcd(flags map[string]string) error {
	addr, err := FreeAddr()
	if err != nil {
		return err
	}
	c.plane.Etcd = &envtest.Etcd{
		URL: &url.URL{Scheme: "http", Host: addr}, DataDir: filepath.Join(c.Dir, "etcd"),
		Out: c.log, Err: c.log, StartTimeout: startTimeout,
	}
	// envtest already turns fsync off. A lone member need not wait long to elect
	// itself, and benchmarks store more than the default 2 GiB.
	args := c.plane.Etcd.Configure().
		Set("heartbeat-interval", "10").
		Set("election-timeout", "100").
		Set("quota-backend-bytes", "8589934592").
		Set("log-level", "error")
	for name, value := range flags {
		args.Set(name, value)
	}
	return c.runEtcd()
}

func (c *Cluster) runEtcd() (err error) {
	c.etcd, err = tetherTool("etcd")
	if err != nil {
		return err
	}
	c.plane.Etcd.Path = c.etcd.path
	return c.plane.Etcd.Start()
}

func (c *Cluster) stopEtcd() {
	if c.etcd == nil {
		return
	}
	c.etcd.cut()
	c.etcd = nil
	_ = c.plane.Etcd.Stop() // As in StopAPIServer.
}

func (c *Cluster) configureAPIServer(flags map[string]string) error {
	addr, err := FreeAddr()
	if err != nil {
		return err
	}
	server := c.plane.GetAPIServer()
	server.Address, server.Port, err = net.SplitHostPort(addr)
	if err != nil {
		return err
	}
	server.EtcdURL = c.plane.Etcd.URL
	server.CertDir = c.Dir // Keys then outlive a restart, and so do tokens.
	server.Out, server.Err, server.StartTimeout = c.log, c.log, startTimeout

	policy := filepath.Join(c.Dir, "audit-policy.yaml")
	args := server.Configure().
		Set("audit-policy-file", policy).
		Set("audit-log-path", c.auditLogPath()).
		Set("audit-log-maxsize", "10000").
		Set("service-cluster-ip-range", "10.96.0.0/14").
		// With no address given, the server needs a default route to find one.
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none")
	for name, value := range flags {
		args.Set(name, value)
	}
	return os.WriteFile(policy, []byte(auditPolicy), 0o600)
}

func (c *Cluster) startAPIServer() (err error) {
	c.apiServer, err = tetherTool("kube-apiserver")
	if err != nil {
		return err
	}
	server := c.plane.GetAPIServer()
	server.Path = c.apiServer.path
	return server.Start()
}

func tetherTool(name string) (*tether, error) {
	path, err := Tool(name)
	if err != nil {
		return nil, err
	}
	return newTether(path)
}

func (c *Cluster) connect(scheme *runtime.Scheme) error {
	admin, err := c.plane.AddUser(envtest.User{Name: "admin", Groups: []string{"system:masters"}},
		&rest.Config{QPS: -1, WarningHandler: rest.NoWarnings{}})
	if err != nil {
		return err
	}
	c.Config = admin.Config()
	if scheme == nil {
		scheme = runtime.NewScheme()
	}
	if err := errors.Join(clientgoscheme.AddToScheme(scheme), apiextensionsv1.AddToScheme(scheme)); err != nil {
		return err
	}
	c.Client, err = client.NewWithWatch(c.Config, client.Options{Scheme: scheme})
	if err != nil {
		return err
	}
	c.Clientset, err = kubernetes.NewForConfig(c.Config)
	if err != nil {
		return err
	}
	return WriteKubeconfig(c.Kubeconfig, c.Config)
}

func (c *Cluster) waitReady(ctx context.Context) error {
	return poll(ctx, "the API server to be ready", func(ctx context.Context) error {
		return c.Clientset.Discovery().RESTClient().Get().AbsPath("/readyz").Do(ctx).Error()
	})
}

// StopAPIServer kills the API server, as a crash would. etcd keeps running.
func (c *Cluster) StopAPIServer() {
	if c.apiServer == nil {
		return
	}
	c.apiServer.cut()
	c.apiServer = nil
	_ = c.plane.GetAPIServer().Stop() // Only waits; it complains if the process has gone already.
}

// RestartAPIServer kills the API server if it runs, and starts it again on the
// same address with the same data and credentials.
func (c *Cluster) RestartAPIServer(ctx context.Context) error {
	c.StopAPIServer()
	if err := c.startAPIServer(); err != nil {
		return fmt.Errorf("restart kube-apiserver: %w\n%s", err, c.logTail())
	}
	return c.waitReady(ctx)
}

// Stop kills the cluster's processes and removes its files.
func (c *Cluster) Stop() error {
	c.StopAPIServer()
	c.stopEtcd()
	_ = c.log.Close()
	return os.RemoveAll(c.Dir)
}

func (c *Cluster) logTail() []byte {
	log, _ := os.ReadFile(filepath.Join(c.Dir, "control-plane.log"))
	return log[max(0, len(log)-4096):]
}

// poll calls check until it returns nil, and on giving up reports its last error.
func poll(ctx context.Context, what string, check func(context.Context) error) error {
	var last error
	err := wait.PollUntilContextTimeout(ctx, pollInterval, startTimeout, true, func(ctx context.Context) (bool, error) {
		last = check(ctx)
		return last == nil, nil
	})
	if err != nil {
		return fmt.Errorf("waiting for %s: %w", what, errors.Join(err, last))
	}
	return nil
}
