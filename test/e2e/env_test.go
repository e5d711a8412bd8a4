package e2e

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/rand"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
)

// publishedIP is the default --publish-status-address.
const publishedIP = "192.0.2.250"

// patience bounds every wait. Only a failing test uses it up, so while working
// on one, shorten it with -patience=5s.
var patience = time.Minute

// An env is one test's share of a cluster. It starts out with the Service "echo",
// a gateway that has no config, and no controller. Its methods fail the test on
// error, except those that return a [check].
type env struct {
	t       *testing.T
	cluster *sandbox.Cluster
	// ns is the namespace and the ingress class. Manifests write it as $NS.
	ns      string
	ca      *sandbox.CA
	network *sandbox.Network
	echo    *sandbox.Echo
	kong    *gateway.Gateway
	// proxy, once a test has called intercept, is the controller's way to the API server.
	proxy      *sandbox.Proxy
	controller *sandbox.Controller
	// account, unless nil, is who a launched controller runs as.
	account *sandbox.Account
	// flags are passed on every launch.
	flags []string
}

// newEnv marks the test as parallel and gives it a share of the shared cluster.
func newEnv(t *testing.T) *env {
	t.Parallel()
	return newEnvIn(t, shared)
}

// newClusterEnv is like newEnv, with a cluster to itself that has the given
// CRDs. The controller then watches all namespaces.
func newClusterEnv(t *testing.T, crds ...string) *env {
	t.Parallel()
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{CRDs: crds})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	return newEnvIn(t, cluster)
}

func newEnvIn(t *testing.T, cluster *sandbox.Cluster) *env {
	e := &env{t: t, cluster: cluster, ns: "test-" + rand.String(8), ca: sandbox.NewCA("test CA"), network: &sandbox.Network{}}
	t.Cleanup(e.network.Close)
	require.NoError(t, cluster.CreateNamespace(t.Context(), e.ns))
	e.kong = e.newKong(gateway.Options{})
	e.echo = e.newEcho(sandbox.EchoOptions{Name: "echo"})
	e.apply(service("echo", e.echo, nil))
	return e
}

// run runs a subtest on the same controller, and reports whether it passed.
func (e *env) run(name string, test func(e *env)) bool {
	return e.t.Run(name, func(t *testing.T) {
		sub := *e
		sub.t = t
		test(&sub)
	})
}

// A step is a subtest that starts from the state that the one before it has left.
type step struct {
	name string
	run  func(*env)
}

// runSteps runs the steps in order, and stops at the first that fails.
func (e *env) runSteps(steps []step) {
	for _, s := range steps {
		passed := e.run(s.name, s.run)
		if !passed {
			return
		}
	}
}

// inBothWatchModes runs a test once for each --secret-watch, whose flag it passes.
func inBothWatchModes(t *testing.T, test func(t *testing.T, watchFlag string)) {
	t.Parallel()
	for _, mode := range []string{"metadata", "named"} {
		t.Run(mode, func(t *testing.T) { test(t, "--secret-watch="+mode) })
	}
}

func (e *env) newKong(opts gateway.Options) *gateway.Gateway {
	t := e.t
	t.Helper()
	opts.Network = e.network
	kong, err := gateway.Start(opts)
	require.NoError(t, err)
	t.Cleanup(func() {
		kong.Stop()
		if log := kong.Log(); t.Failed() && log != "" {
			t.Logf("Kong's log ends:\n%s", log)
		}
	})
	return kong
}

func (e *env) newEcho(opts sandbox.EchoOptions) *sandbox.Echo {
	e.t.Helper()
	echo, err := e.network.StartEcho(opts)
	require.NoError(e.t, err)
	e.t.Cleanup(echo.Close)
	return echo
}

// start starts the controller, and waits until it is ready and e.kong has a config.
func (e *env) start(args ...string) {
	e.t.Helper()
	e.launch(args...)
	require.NoError(e.t, e.controller.WaitReady(e.t.Context()))
	e.eventually(loaded(e.kong))
}

// launch starts the controller without waiting. It adds the flags that tie it to
// this env, and a status address unless args has a --publish flag.
func (e *env) launch(args ...string) {
	e.t.Helper()
	own := []string{"--kong-admin-url=" + e.kong.AdminURL(), "--ingress-class=" + e.ns, "--log-level=debug"}
	if e.cluster == shared {
		own = append(own, "--watch-namespace="+e.ns)
	}
	if !strings.Contains(strings.Join(args, " "), "--publish-") {
		own = append(own, "--publish-status-address="+publishedIP)
	}
	e.launchWith(sandbox.ControllerOptions{Account: e.account, Args: slices.Concat(own, e.flags, args)})
}

// launchWith starts the controller with exactly the given options.
func (e *env) launchWith(opts sandbox.ControllerOptions) {
	t := e.t
	t.Helper()
	opts.Proxy = e.proxy
	controller, err := e.cluster.StartController(t.Context(), opts)
	require.NoError(t, err)
	e.controller = controller
	t.Cleanup(func() {
		controller.Kill()
		log := controller.Log()
		for _, sign := range []string{"DATA RACE", "panic:", "Observed a panic"} {
			if strings.Contains(log, sign) {
				t.Errorf("the controller's log has %q", sign)
			}
		}
		if t.Failed() {
			t.Logf("controller log:\n%s", log[max(0, len(log)-20_000):])
		}
	})
}

// restart stops the controller in good order, calls meanwhile, and waits for the
// controller to be ready again.
func (e *env) restart(meanwhile ...func()) {
	e.t.Helper()
	require.NoError(e.t, e.controller.Stop(), "exit after SIGTERM")
	for _, do := range meanwhile {
		do()
	}
	require.NoError(e.t, e.controller.Restart())
	require.NoError(e.t, e.controller.WaitReady(e.t.Context()))
}

// apply applies manifests in order.
func (e *env) apply(manifests ...string) {
	e.t.Helper()
	require.NoError(e.t, e.cluster.Apply(e.t.Context(), e.ns, e.expand(docs(manifests...))))
}

// delete deletes the objects of manifests in order.
func (e *env) delete(manifests ...string) {
	e.t.Helper()
	require.NoError(e.t, e.cluster.Delete(e.t.Context(), e.ns, e.expand(docs(manifests...))))
}

func (e *env) expand(text string) string { return strings.ReplaceAll(text, "$NS", e.ns) }

// A check says how things differ from what a test expects, or returns nil.
type check func() error

// all combines checks.
func all(checks ...check) check {
	return func() error {
		for _, check := range checks {
			if err := check(); err != nil {
				return err
			}
		}
		return nil
	}
}

// eventually waits until all checks pass in one go.
func (e *env) eventually(checks ...check) {
	e.t.Helper()
	deadline := time.Now().Add(patience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		err := all(checks...)()
		if err == nil {
			return
		}
		if time.Now().After(deadline) {
			e.t.Fatalf("after %s: %v", patience, err)
		}
		<-time.After(pause)
	}
}

// now requires all checks to pass at the first try.
func (e *env) now(checks ...check) {
	e.t.Helper()
	require.NoError(e.t, all(checks...)())
}

// flush sends a new Ingress all the way to e.kong, which costs one load, and
// returns its name. It gives earlier changes their chance to arrive before a
// test asserts that they had no effect.
func (e *env) flush() string {
	e.t.Helper()
	name := "flush-" + rand.String(8)
	e.apply(ingress{name: name}.yaml())
	e.eventually(e.answers(request{host: name}, 200))
	return name
}
