package e2e

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// isReadOf matches the reads of one Secret.
func isReadOf(name string) func(*http.Request) bool {
	return func(r *http.Request) bool { return forSecret(name)(r) && !sandbox.IsWatch(r) }
}

func TestChangesArriveThroughStalledWatches(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag, "--watch-renewal=2s")
		e.proxy.StallWatches()
		gap.change()
		e.flush()
		gap.caughtUp()
	})
}

func TestHeldCopiesOutlastFailingReads(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		t.Parallel()
		for code, minPause := range map[int]time.Duration{429: time.Second, 500: 0, 504: 0} {
			t.Run(http.StatusText(code), func(t *testing.T) {
				e := newEnv(t)
				gap := startBeforeGap(e, watchFlag)
				reads := &arrivals{match: isReadOf("changed")}
				e.proxy.Intercept(sandbox.Fail(code).When(func(r *http.Request) bool { return reads.note(r) || forResource("secrets")(r) }))
				gap.change()
				e.eventually(reads.reach(2))
				require.GreaterOrEqual(t, reads.all()[1].Sub(reads.all()[0]), minPause, "Retry-After")
				e.flush()
				e.now(e.presents("changed", gap.before), e.presents("deleted", gap.before))
				e.heal()
				gap.caughtUp()
			})
		}
	})
}

func TestLateAnswerDoesNotOutliveALaterChange(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag)
		held, release := context.WithCancel(t.Context())
		defer release()
		answered := make(chan struct{}, 100)
		e.proxy.Intercept(sandbox.Hold(func(context.Context) {
			answered <- struct{}{}
			<-held.Done()
		}).When(isReadOf("changed")).Then(sandbox.Slow(200 * time.Millisecond)))

		e.apply(tlsSecret("changed", e.ca.Issue("outdated")))
		e.eventually(atLeast("the number of held answers", 1, func() int { return len(answered) }))
		gap.change()
		e.eventually(e.presents("created", gap.after), e.presents("replaced", gap.after))
		release()
		gap.caughtUp()
	})
}

func TestHeldCopiesOutlastRevokedRights(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		gap := startBeforeGap(e, watchFlag)
		restore, err := e.cluster.Revoke(t.Context(), e.controller.Account, "secrets")
		require.NoError(t, err)
		e.proxy.CutWatches()
		e.eventually(e.logged("Cannot watch for changes", "forbidden"), e.warned("Ingress/untouched", "cannot be refreshed", "forbidden"))
		gap.change()
		e.flush()
		e.now(e.presents("changed", gap.before), e.presents("deleted", gap.before))

		require.NoError(t, restore(t.Context()))
		gap.caughtUp()
	})
}

// Without its watch cache, the API server forgets a version as soon as etcd does.
func TestChangesArriveAfterARealCompaction(t *testing.T) {
	t.Parallel()
	cluster, err := sandbox.StartCluster(t.Context(), sandbox.ClusterOptions{
		APIServerFlags: map[string]string{"watch-cache": "false", "etcd-compaction-interval": "1s"},
	})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, cluster.Stop()) })
	for _, mode := range []string{"metadata", "named"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			e := newEnvIn(t, cluster)
			gap := startBeforeGap(e, "--secret-watch="+mode, "--watch-namespace="+e.ns)
			gap.open()
			secrets := cluster.Clientset.CoreV1().Secrets(e.ns)
			last, err := secrets.List(t.Context(), metav1.ListOptions{})
			require.NoError(t, err)
			e.apply(secret("unreferenced", nil))
			e.eventually(equal("whether the changes are compacted", true, func() (bool, error) {
				_, err := secrets.List(t.Context(), metav1.ListOptions{ResourceVersion: last.ResourceVersion, ResourceVersionMatch: metav1.ResourceVersionMatchExact})
				return apierrors.IsResourceExpired(err), nil
			}))
			e.heal()
			gap.caughtUp()
		})
	}
}
