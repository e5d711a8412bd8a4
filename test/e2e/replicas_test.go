package e2e

import (
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/gateway"
	"github.com/refgate/refgate/test/sandbox"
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
	b.kong = b.newKong(gateway.Options{})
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

// KIC does not release its Lease as it stops.
func TestLeaseIsTakenOnceTheHoldersPodHasEnded(t *testing.T) {
	e := newEnv(t)
	var err error
	e.account, err = e.cluster.ControllerAccount(t.Context(), "refgate", e.ns)
	require.NoError(t, err)
	chartsRule := rbacv1.PolicyRule{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"watch"}}
	require.NoError(t, e.cluster.Grant(t.Context(), e.account, "refgate", chartsRule))
	e.apply(ingress{name: "app"}.yaml(), `
apiVersion: v1
kind: Pod
metadata: {namespace: refgate, name: $NS}
spec: {containers: [{name: kic, image: kic}]}
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {namespace: refgate, name: $NS}
spec:
  holderIdentity: $NS_5d1c
  leaseDurationSeconds: 3600
  acquireTime: "2026-01-01T10:00:05.000000Z"
  renewTime: "2026-01-01T11:00:00.500000Z"`)
	watches := e.countRequests("/pods")
	e.launch("--force-leader-election=enabled", "--election-id="+e.ns)
	e.eventually(e.logged(standingBy), atLeast("the number of watches of the Pod", 1, watches))
	require.Zero(t, e.kong.Posts())

	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: "refgate", Name: e.ns}}
	require.NoError(t, e.cluster.Client.Status().Patch(t.Context(), pod, client.RawPatch(types.MergePatchType, []byte(`{"status": {
		"phase": "Succeeded", "startTime": "2026-01-01T10:00:00Z", "containerStatuses": [{
			"name": "kic", "state": {"terminated": {"reason": "Completed", "finishedAt": "2026-01-01T11:00:00Z"}}}]}}`))))
	e.eventually(e.logged("level=INFO", "Pod has ended"), e.answers(request{host: "app"}, 200))
	require.NotContains(t, e.controller.Log(), "level=ERROR")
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

func TestTermDelayKeepsPushing(t *testing.T) {
	e := newEnv(t)
	e.start("--term-delay=1h")
	process, err := os.FindProcess(e.controller.PID())
	require.NoError(t, err)
	require.NoError(t, process.Signal(os.Interrupt))
	e.eventually(e.logged("Stopping", "after=1h"))
	e.flush()

	e.kong.Stop()
	e.eventually(e.logged("level=INFO", "Kong has stopped"))
	require.NotContains(t, e.controller.Log(), "level=ERROR")
}
