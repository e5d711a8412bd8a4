package e2e

import (
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
	"github.com/refgate/refgate/test/standin"
)

// replica returns an env for one more controller of the same objects.
func (e *env) replica() *env {
	other := *e
	return &other
}

// launchDiscovering starts a controller for the Kongs of the Service refgate/$NS, whose namespace it does not serve.
func (e *env) launchDiscovering(args ...string) {
	e.t.Helper()
	e.launchWith(sandbox.ControllerOptions{Env: []string{e.podNetwork()}, Args: append([]string{
		"--kong-admin-svc=refgate/" + e.ns, "--kong-admin-ca-cert=" + e.ca.CertPEM, "--election-id=" + e.ns,
		"--ingress-class=" + e.ns, "--watch-namespace=" + e.ns, "--publish-status-address=" + publishedIP,
	}, args...)})
	require.NoError(e.t, e.controller.WaitReady(e.t.Context()))
}

func (e *env) newDiscoverablePod() *kongPod { return e.newKongPod("*." + e.ns + ".refgate.svc") }

func (e *env) scaleKong(pods ...*kongPod) {
	e.t.Helper()
	require.NoError(e.t, e.cluster.CreateNamespace(e.t.Context(), "refgate"))
	e.apply(adminEndpoints("refgate", e.ns, "admin-tls", pods...))
}

func (e *env) leaseIsFree(namespace, name string) check {
	return equal("the holder of the Lease", "", func() (string, error) {
		var lease coordinationv1.Lease
		err := e.cluster.Client.Get(e.t.Context(), client.ObjectKey{Namespace: namespace, Name: name}, &lease)
		return ptr.Deref(lease.Spec.HolderIdentity, ""), err
	})
}

const nowLeader, standingBy = "level=INFO .*now the leader", "level=INFO .*Standing by"

func TestSidecarsEachConfigureTheirOwnKong(t *testing.T) {
	a := newEnv(t)
	b := a.replica()
	b.kong = b.newKong(standin.Options{})
	a.start("--election-id=" + a.ns)
	b.start("--election-id=" + a.ns)
	name := a.flush()
	b.eventually(b.answers(request{host: name}, 200), b.published(name, publishedIP))
	require.Equal(t, a.kong.Hash(), b.kong.Hash())

	a.controller.Kill()
	a.now(a.answers(request{host: b.flush()}, 404))
}

func TestStandbyTakesOverFromAKilledLeaderWithoutAReload(t *testing.T) {
	leader := newEnv(t)
	pod := leader.newDiscoverablePod()
	leader.kong = pod.Gateway
	leader.scaleKong(pod)
	leader.apply(plugin("auth", "key-auth"), consumer("alice", "key"), apiKey("key", "one"), ingress{name: "app", plugins: "auth"}.yaml())
	leader.launchDiscovering()
	leader.eventually(leader.logged(nowLeader), leader.answers(request{host: "app", key: "one"}, 200))

	standby := leader.replica()
	standby.launchDiscovering()
	standby.eventually(standby.logged(standingBy), standby.logged("Connected to Kong"), standby.holds(1))
	leader.flush()
	_, err := standby.scrape("ingress_controller_configuration_push_count")
	require.ErrorContains(t, err, "no metric", "the standby has pushed")

	posts := pod.Posts()
	standby.onlyAnswers([]request{{host: "app", key: "one"}}, []int{200}, func() {
		leader.controller.Kill()
		standby.eventually(standby.logged(nowLeader))
		standby.flush()
	})
	require.Equal(t, posts+1, pod.Posts(), "only the flush may cost a push")

	require.NoError(t, standby.controller.Stop())
	standby.now(standby.leaseIsFree("refgate", leader.ns), standby.logged("Released the Lease"))
	require.NotContains(t, standby.controller.Log(), "level=ERROR")
}

func TestNothingIsPushedWhileKICHoldsTheLease(t *testing.T) {
	e := newEnv(t)
	require.NoError(t, e.cluster.CreateNamespace(t.Context(), "refgate"))
	lease := &coordinationv1.Lease{
		ObjectMeta: metav1.ObjectMeta{Namespace: "refgate", Name: e.ns},
		Spec:       coordinationv1.LeaseSpec{HolderIdentity: new("kic"), LeaseDurationSeconds: new(int32(3600)), RenewTime: new(metav1.NowMicro())},
	}
	require.NoError(t, e.cluster.Client.Create(t.Context(), lease))
	e.apply(ingress{name: "app"}.yaml())
	e.launch("--force-leader-election=enabled", "--election-id="+e.ns)
	checks := func() float64 { // Each follows a translation that a leader would have pushed.
		n, _ := e.scrape("ingress_controller_processed_config_snapshot_cache_hit")
		return n
	}
	e.eventually(e.logged(standingBy, "leader=kic"), atLeast("the number of checks of Kong", 2, checks))
	require.NoError(t, e.controller.Ready(t.Context()))
	require.Zero(t, e.kong.Posts())
	e.now(e.published("app"))

	lease.Spec.HolderIdentity = nil
	require.NoError(t, e.cluster.Client.Update(t.Context(), lease))
	e.eventually(e.answers(request{host: "app"}, 200), e.published("app", publishedIP))
}

// countRequests counts the requests to the API server whose path has the text in it, from a controller that starts later.
func (e *env) countRequests(text string) func() int64 {
	var n atomic.Int64
	e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		if strings.Contains(r.URL.Path, text) {
			n.Add(1)
		}
		return false
	})
	return n.Load
}

func TestForbiddenLeaseIsNamedOnce(t *testing.T) {
	e := newEnv(t)
	attempts := e.countRequests("/leases/")
	e.launch("--force-leader-election=enabled", "--election-namespace="+e.ns, "--log-level=info")
	e.eventually(atLeast("the number of attempts", 3, attempts))
	e.now(e.logged("level=ERROR", "grant get, create and update on leases", "lease=$NS/5b374a9e.konghq.com"))
	require.Equal(t, 1, strings.Count(e.controller.Log(), "level=ERROR"))
	require.Zero(t, e.kong.Posts())
}

func TestKongScalesFromOneToThreeToOne(t *testing.T) {
	e := newEnv(t)
	e.launchDiscovering("--proxy-timeout-seconds=600")
	e.eventually(e.logged("Found no Kong", "kong-admin-svc-port-names"))
	first, second, stuck := e.newDiscoverablePod(), e.newDiscoverablePod(), e.newDiscoverablePod()
	e.kong = first.Gateway
	e.scaleKong(first)
	app := e.flush()

	loads := first.Loads()
	waiting, release := e.holdPushes(stuck.Gateway)
	e.scaleKong(first, stuck, second)
	e.eventually(atLeast("the number of stuck pushes", 1, waiting), e.answers(request{host: app, via: second.Gateway}, 200))
	release()
	e.eventually(e.answers(request{host: app, via: stuck.Gateway}, 200), e.metric("ingress_controller_configuration_push_count", 1, "dataplane="+stuck.url()))
	require.Equal(t, loads, first.Loads(), "new pods must not disturb the old one")

	stuck.Stop()
	e.eventually(e.metric("refgate_kongs", 2, "state=current"), e.metric("refgate_kongs", 1, "state=behind"))
	require.NoError(t, stuck.Restart())
	e.eventually(e.metric("refgate_kongs", 3, "state=current"))

	second.terminating = true
	e.scaleKong(first, second)
	e.eventually(e.metric("refgate_kongs", 1), func() error {
		for _, gone := range []*kongPod{second, stuck} {
			if _, err := e.scrape("ingress_controller_configuration_push_count", "dataplane="+gone.url()); err == nil {
				return fmt.Errorf("%s still has metrics", gone.url())
			}
		}
		return nil
	})
	latest := e.flush()
	e.now(e.answers(request{host: latest, via: second.Gateway}, 404), e.answers(request{host: latest, via: stuck.Gateway}, 404))
}

func TestPodWithAnotherCertificateGetsNoConfig(t *testing.T) {
	e := newEnv(t)
	stranger := e.newKongPod("other.refgate.svc")
	e.scaleKong(stranger)
	e.launchDiscovering()
	e.eventually(e.logged("level=ERROR", "check its address and TLS settings", "certificate is valid for other.refgate.svc", stranger.url()))
	require.Zero(t, stranger.Posts())
}

// file writes a file that lasts as long as the test, and returns its path.
func (e *env) file(text string) string {
	path := filepath.Join(e.t.TempDir(), "file")
	require.NoError(e.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestAdminAPIWithClientCertificateHeadersAndToken(t *testing.T) {
	e := newEnv(t)
	e.kong = e.newKong(standin.Options{AdminTLS: &tls.Config{
		Certificates: []tls.Certificate{e.ca.Issue("admin.example.com").TLS()}, ClientAuth: tls.RequireAndVerifyClientCert, ClientCAs: e.ca.Pool(),
	}})
	var token atomic.Value
	token.Store("first-token")
	e.kong.InterceptAdmin(func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Header.Get("Kong-Admin-Token") != token.Load() || r.Header.Get("X-One") != "a:b" || r.Header.Get("X-Two") != "c,d" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			next.ServeHTTP(w, r)
		})
	})
	pair, tokenFile := e.ca.Issue("refgate"), e.file("first-token\n")
	e.start("--kong-admin-ca-cert-file="+e.file(e.ca.CertPEM), "--kong-admin-tls-server-name=admin.example.com",
		"--kong-admin-tls-client-cert="+pair.CertPEM, "--kong-admin-tls-client-key-file="+e.file(pair.KeyPEM),
		`--kong-admin-header=X-One:a:b,"X-Two: c,d"`, "--kong-admin-token-file="+tokenFile)

	token.Store("second-token")
	e.eventually(e.logged("401", "check --kong-admin-token"))
	require.NoError(t, os.WriteFile(tokenFile, []byte("second-token"), 0o600))
	e.flush()
	require.NotRegexp(t, "(first|second)-token", e.controller.Log())
}

func TestTermDelayKeepsPushing(t *testing.T) {
	e := newEnv(t)
	e.start("--term-delay=1h")
	process, err := os.FindProcess(e.controller.PID())
	require.NoError(t, err)
	require.NoError(t, process.Signal(os.Interrupt))
	e.eventually(e.logged("Stopping", "after=1h"))
	e.flush()
}
