package e2e

import (
	"encoding/json"
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/refgate/refgate/test/sandbox"
)

// A gap is a change of each sort to referenced Secrets, for a test to make while
// the controller cannot see it.
type gap struct {
	e             *env
	before, after *sandbox.KeyPair
}

func startBeforeGap(e *env, args ...string) gap {
	g := gap{e: e, before: e.ca.Issue("before"), after: e.ca.Issue("after")}
	e.apply(ingress{name: "created", tlsSecret: "created"}.yaml())
	for _, name := range []string{"changed", "deleted", "replaced", "untouched"} {
		e.apply(tlsSecret(name, g.before), ingress{name: name, tlsSecret: name}.yaml())
	}
	e.useProxy()
	e.start(args...)
	e.now(e.presents("changed", g.before), e.presents("deleted", g.before), e.presents("replaced", g.before))
	return g
}

// open cuts the Secret watches, and keeps them down while it makes the changes.
func (g gap) open() {
	e := g.e
	retried := e.refuse(http.StatusServiceUnavailable, isSecretWatch)
	e.proxy.CutWatches()
	e.eventually(retried)
	g.change()
}

func (g gap) change() {
	e := g.e
	e.delete(secret("deleted", nil), secret("replaced", nil))
	e.apply(tlsSecret("created", g.after), tlsSecret("changed", g.after), tlsSecret("replaced", g.after))
}

// caughtUp waits for the changes, and then for one that only a working watch can show.
func (g gap) caughtUp() {
	e := g.e
	e.t.Helper()
	e.eventually(e.presents("created", g.after), e.presents("changed", g.after), e.presents("replaced", g.after),
		e.presentsDefault("deleted"), e.presents("untouched", g.before), e.holds(4))
	e.apply(tlsSecret("untouched", g.after))
	e.eventually(e.presents("untouched", g.after))
}

func TestChangesWhileTheWatchIsDownArrive(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag)
		gap.open()
		e.heal()
		gap.caughtUp()
	})
}

func TestChangesArriveWhenTheWatchCannotResume(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag)
		gap.open()

		// As if etcd had been compacted up to the last of the changes.
		var last corev1.Secret
		require.NoError(t, e.cluster.Client.Get(t.Context(), client.ObjectKey{Namespace: e.ns, Name: "replaced"}, &last))
		compacted, err := strconv.Atoi(last.ResourceVersion)
		require.NoError(t, err)
		e.intercept(func(w http.ResponseWriter, r *http.Request) bool {
			from, _ := strconv.Atoi(r.URL.Query().Get("resourceVersion"))
			if !isSecretWatch(r) || from == 0 || from >= compacted {
				return false
			}
			w.Header().Set("Content-Type", "application/json")
			_ = json.NewEncoder(w).Encode(map[string]any{"type": "ERROR", "object": failure(http.StatusGone, metav1.StatusReasonExpired)})
			return true
		})
		gap.caughtUp()
	})
}

func TestChangesArriveAcrossAnAPIServerRestart(t *testing.T) {
	e := newClusterEnv(t)
	gap := startBeforeGap(e)
	// A server that is starting refuses everyone until it has loaded its roles.
	// Neither that nor its absence may take a certificate away.
	e.kong.OnLoad(func(body []byte) {
		assert.Contains(t, string(body), `"name":`+inline(host("untouched")), "a config lacks this SNI")
	})
	gap.open()
	require.NoError(t, e.cluster.RestartAPIServer(t.Context()))
	e.heal()
	gap.caughtUp()
}
