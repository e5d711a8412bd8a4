package e2e

import (
	"fmt"
	"net/http"
	"path"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

func startOwnCluster(t *testing.T, flags map[string]string) *sandbox.Cluster {
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{CRDs: []string{sandbox.KongCRDs()}, APIServerFlags: flags})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	return cluster
}

// clusterVersion returns etcd's revision.
func (e *env) clusterVersion() int {
	list, err := e.cluster.Clientset.CoreV1().Namespaces().List(e.t.Context(), metav1.ListOptions{Limit: 1})
	require.NoError(e.t, err)
	version, err := strconv.Atoi(list.ResourceVersion)
	require.NoError(e.t, err)
	return version
}

// writeUntil changes an object that no controller reads, until the cluster's version has passed the given one.
func (e *env) writeUntil(version int) {
	for now := e.clusterVersion(); now <= version; now = e.clusterVersion() {
		e.apply(fmt.Sprintf("{apiVersion: v1, kind: ServiceAccount, metadata: {name: filler, labels: {at: %q}}}", strconv.Itoa(now)))
	}
}

// A restored is a controller whose cluster is restored behind it, and what it has to make of that.
type restored struct {
	*env
	mode                    string
	backedUp, lost, rotated *sandbox.KeyPair
	moved                   *sandbox.Echo
}

func keyHeader(name string) string {
	return plugin("auth", "key-auth", "config: {key_names: ["+name+"]}")
}

var unedited = plugin("unedited", "correlation-id")

func startRestored(t *testing.T, cluster *sandbox.Cluster, mode string) *restored {
	e := newEnvIn(t, cluster)
	r := &restored{env: e, mode: mode, moved: e.newEcho(sandbox.EchoOptions{Name: "moved"})}
	r.backedUp, r.lost, r.rotated = e.ca.Issue("backed up"), e.ca.Issue("lost"), e.ca.Issue("rotated")
	for _, name := range []string{"reverted", "rotated", "revived"} {
		e.apply(tlsSecret(name, r.backedUp), ingress{name: name, tlsSecret: name}.yaml())
	}
	e.apply(keyHeader("first"), apiKey("key", "open-sesame"), consumer("user", "key"), ingress{name: "edited", plugins: "auth"}.yaml(),
		unedited, ingress{name: "guarded", plugins: "unedited"}.yaml(), ingress{name: "broken", tlsSecret: "absent"}.yaml())
	return r
}

// changeInVain starts the controller after the backup, so that its status and Events are lost too.
func (r *restored) changeInVain() {
	r.useProxy()
	r.start("--secret-watch="+r.mode, "--watch-namespace="+r.ns)
	r.delete(secret("revived", nil))
	r.apply(tlsSecret("reverted", r.lost), keyHeader("lost"), ingress{name: "lost"}.yaml())
	r.eventually(r.presents("reverted", r.lost), r.presentsDefault("revived"), r.takesKeyIn("lost"), r.answers(request{host: "lost"}, 200),
		r.wroteStatus())
}

func (r *restored) takesKeyIn(header string) check {
	return r.answers(request{host: "edited", header: fields{header: "open-sesame"}}, 200)
}

func (r *restored) wroteStatus() check {
	return all(r.published("reverted", publishedIP), r.programmed(unedited, metav1.ConditionTrue),
		r.warned("Ingress/broken", "absent does not exist"))
}

// changeForGood gives the plugin the very generation that the lost edit had.
func (r *restored) changeForGood() {
	r.apply(tlsSecret("rotated", r.rotated), keyHeader("second"), r.moved.EndpointSlice("echo"),
		ingress{name: "guarded", plugins: "unedited, auth"}.yaml())
}

func (r *restored) caughtUp() check {
	return all(r.presents("reverted", r.backedUp), r.presents("revived", r.backedUp), r.presents("rotated", r.rotated),
		r.takesKeyIn("second"), r.answers(request{host: "guarded"}, 401), r.answers(request{host: "lost"}, 404),
		r.arrives(request{host: "reverted"}, backendName, "moved"))
}

func (e *env) ready(want bool) check {
	return equal("whether the controller is ready", want, func() (bool, error) { return e.controller.Ready(e.t.Context()) == nil, nil })
}

// One restore serves four controllers. Two come back to a version that is behind theirs, and two to one that has passed it.
func TestEverythingIsReadAgainAfterARestoreOfEtcd(t *testing.T) {
	t.Parallel()
	t.Run("with the watch cache", func(t *testing.T) { testRestore(t, nil) })
	if *long {
		t.Run("without", func(t *testing.T) { testRestore(t, map[string]string{"watch-cache": "false"}) })
	}
}

func testRestore(t *testing.T, apiServerFlags map[string]string) {
	cluster := startOwnCluster(t, apiServerFlags)
	var subjects []*restored
	for _, mode := range []string{"metadata", "named", "metadata", "named"} {
		subjects = append(subjects, startRestored(t, cluster, mode))
	}
	// The accounts have to outlive the restore.
	for _, r := range subjects {
		var err error
		r.account, err = cluster.ControllerAccount(t.Context(), "refgate", r.ns)
		require.NoError(t, err)
	}
	backup, err := cluster.BackUp()
	require.NoError(t, err)
	first := subjects[0].env
	first.writeUntil(first.clusterVersion() + 150)
	unwatched := first.clusterVersion()
	for _, r := range subjects {
		r.changeInVain()
		r.proxy.Intercept(sandbox.Fail(http.StatusServiceUnavailable))
	}
	seen := first.clusterVersion()
	require.NoError(t, cluster.Restore(t.Context(), backup))

	comeBack := func(subjects []*restored) {
		for _, r := range subjects {
			r.now(r.ready(true)) // An outage alone is no reason to take a sidecar's Kong out of service.
			r.proxy.Intercept(sandbox.Fail(http.StatusServiceUnavailable).When(isReadOf("reverted")))
		}
		for _, r := range subjects {
			r.eventually(r.takesKeyIn("second"), r.presents("rotated", r.rotated), r.presents("reverted", r.lost), r.ready(false))
			r.heal()
		}
		for _, r := range subjects {
			r.eventually(r.ready(true), r.caughtUp(), r.wroteStatus())
		}
	}
	for _, r := range subjects {
		r.changeForGood()
	}
	comeBack(subjects[:2])
	require.Less(t, first.clusterVersion(), unwatched, "the version has caught up too soon")
	first.writeUntil(seen + 10)
	comeBack(subjects[2:])

	for _, r := range subjects {
		r.apply(tlsSecret("reverted", r.rotated), keyHeader("third"))
		r.eventually(r.presents("reverted", r.rotated), r.takesKeyIn("third"))
	}
}

// requestCounts tells a controller's lists from its watches.
type requestCounts struct{ secretLists, otherLists, secretWatches, otherWatches arrivals }

func (e *env) countListsAndWatches() *requestCounts {
	isList := func(r *http.Request) bool {
		return !sandbox.IsWatch(r) && (r.URL.Query().Has("limit") || r.URL.Query().Has("fieldSelector"))
	}
	isTracker := func(r *http.Request) bool {
		return path.Base(r.URL.Path) == "secrets" && !r.URL.Query().Has("labelSelector")
	}
	c := &requestCounts{}
	c.secretLists.match = func(r *http.Request) bool { return isList(r) && isTracker(r) }
	c.otherLists.match = func(r *http.Request) bool { return isList(r) && !isTracker(r) }
	c.secretWatches.match = isSecretWatch
	c.otherWatches.match = func(r *http.Request) bool { return sandbox.IsWatch(r) && !isTracker(r) }
	e.intercept(func(_ http.ResponseWriter, r *http.Request) bool {
		_ = c.secretLists.note(r) || c.otherLists.note(r) || c.secretWatches.note(r) || c.otherWatches.note(r)
		return false
	})
	return c
}

func (c *requestCounts) String() string {
	return fmt.Sprintf("%d reads and %d watches of Secrets, %d lists and %d watches of other kinds",
		c.secretLists.count(), c.secretWatches.count(), c.otherLists.count(), c.otherWatches.count())
}

// applyCredentials applies a consumer with that many Secrets.
func (e *env) applyCredentials(count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprint("key-", i))
		e.apply(apiKey(names[i], names[i]))
	}
	e.apply(consumer("user", names...))
	return names
}

func TestWatchesThatEndCostNoStormOfReads(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		secrets := 10
		var e *env
		if *long {
			secrets, e = 500, newClusterEnv(t, sandbox.KongCRDs())
		} else {
			e = newEnv(t)
		}
		e.applyCredentials(secrets)
		watches := 1
		if watchFlag == "--secret-watch=named" {
			watches = secrets
		}
		counts := e.countListsAndWatches()
		e.start(watchFlag, "--watch-renewal=2s")
		e.eventually(counts.secretWatches.reach(watches))

		counts = e.countListsAndWatches()
		e.eventually(counts.secretWatches.reach(2 * watches))
		t.Logf("renewals: %s", counts)
		assert.Zero(t, counts.secretLists.count(), "reads for renewals")
		if !*long { // The shared API server may have forgotten the witness, among the changes of other tests.
			return
		}

		e.controller.Kill()
		counts = e.countListsAndWatches()
		e.start(watchFlag)
		e.eventually(counts.secretWatches.reach(watches))
		measure := func(what string, fault func()) *requestCounts {
			e.apply(apiKey("key-0", "before "+what))
			e.eventually(e.configHas("before "+what, true))
			counts := e.countListsAndWatches()
			fault()
			e.eventually(counts.secretWatches.reach(watches), e.metric("refgate_kind_watches", 1, "kind=Ingress", "state=watching"))
			e.apply(apiKey("key-0", "after "+what))
			e.eventually(e.configHas("after "+what, true))
			e.flush()
			t.Logf("%s: %s", what, counts)
			return counts
		}
		assert.Equal(t, 1, measure("a cut", e.proxy.CutWatches).secretLists.count())
		restart := func() {
			require.NoError(t, e.cluster.RestartAPIServer(t.Context()))
			e.eventually(atLeast("the number of reads", float64(2*secrets), func() float64 {
				reads, _ := e.scrape("refgate_fetches_total", "result=present")
				return reads
			}))
		}
		measure("a restart", restart)
		reads, err := e.scrape("refgate_fetches_total", "result=present")
		require.NoError(t, err)
		assert.LessOrEqual(t, reads, float64(2*secrets+10), "each is read at the start, and once after the restart")
		e.now(e.ready(true), e.notWarned("KongConsumer/user"))
	})
}
