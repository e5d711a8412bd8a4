package e2e

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/refgate/refgate/test/sandbox"
)

// neighbour returns a view of a second namespace, and the flag that has it watched.
// Its objects must name the class e.ns.
func (e *env) neighbour() (other *env, watchFlag string) { return e.tenant("neighbour") }

// tenant is neighbour for a test that needs several.
func (e *env) tenant(name string) (other *env, watchFlag string) {
	other = new(*e)
	other.ns = e.ns + "-" + name
	require.NoError(e.t, e.cluster.CreateNamespace(e.t.Context(), other.ns))
	other.apply(service("echo", e.echo, nil))
	return other, "--watch-namespace=" + other.ns
}

// applyPaddedGuard applies a route whose plugin takes its config from a Secret of about the given size.
func (e *env) applyPaddedGuard(name, class string, size int) {
	require.NoError(e.t, e.cluster.Client.Create(e.t.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: e.ns, Name: name},
		Data:       map[string][]byte{"config": []byte("key_names: [apikey]"), "padding": make([]byte, size)},
	}))
	e.apply(plugin(name, "key-auth", configFrom(name)), ingress{name: name, plugins: name, class: class}.yaml())
}

func (e *env) overBudget(references int) check {
	return e.metric("refgate_references", float64(references), "state=over_budget")
}

func TestPastABudgetTheNewestReferenceFailsClosedUntilThereIsRoom(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		t.Parallel()
		for _, limit := range []string{"max-held-bytes-per-namespace=25000", "max-held-bytes=25000", "max-references-per-namespace=2", "max-references=2"} {
			t.Run(limit, func(t *testing.T) {
				e := newEnv(t)
				e.applyPaddedGuard("kept", e.ns, 10_000)
				e.applyPaddedGuard("removed", e.ns, 10_000)
				e.everyLoadPasses(e.kong, e.answers(request{host: "kept"}, 401))
				e.start(watchFlag, "--"+limit)

				e.applyPaddedGuard("newest", e.ns, 10_000)
				e.eventually(closed(e, "newest"), e.overBudget(1), e.holds(2), e.warned("KongPlugin/newest", "Secret $NS/newest is over budget"))
				e.now(e.answers(request{host: "removed"}, 401))

				e.delete(plugin("removed", "key-auth"))
				e.eventually(e.answers(request{host: "newest"}, 401), e.overBudget(0), e.holds(2))
			})
		}
	})
}

func TestGreedyNamespaceHarmsOnlyItself(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		secrets, size, fit, args := 20, 100_000, 10, []string{watchFlag, "--max-held-bytes-per-namespace=1Mi"}
		if *long {
			secrets, size, fit, args = 300, 1_000_000, 33, []string{watchFlag}
		}
		e := newEnv(t)
		greedy, watchGreedy := e.neighbour()
		e.everyLoadPasses(e.kong, e.applySite())
		e.start(append(args, watchGreedy)...)
		for i := range secrets {
			greedy.applyPaddedGuard(fmt.Sprint("greedy-", i), e.ns, size)
		}
		check := func(when string) {
			e.eventually(e.overBudget(secrets-fit), e.metric("refgate_closed_routes", float64(secrets-fit)))
			pair := e.ca.Issue(when)
			e.apply(tlsSecret(when, pair), ingress{name: when, tlsSecret: when}.yaml())
			e.eventually(e.presents(when, pair))
			if *long {
				peak, err := e.controller.PeakRSS()
				require.NoError(t, err)
				t.Logf("peak RSS when %s: %d MiB", when, peak>>20)
				require.Less(t, peak, int64(200<<20))
			}
		}
		check("running")
		e.restart()
		check("restarted")
	})
}

func TestNamespaceThatRewritesItsSecretsStarvesNoOther(t *testing.T) {
	inBothWatchModes(t, func(t *testing.T, watchFlag string) {
		e := newEnv(t)
		noisy, watchNoisy := e.neighbour()
		// There are more of these than can be read at once, and one namespace gets three quarters of those 128.
		const secrets, share = 130, 96
		var names []string
		for i := range secrets {
			names = append(names, fmt.Sprint("noisy-", i))
		}
		rewrite := func(value string) {
			for _, name := range names {
				noisy.apply(apiKey(name, name+value))
			}
		}
		rewrite("first")
		noisy.apply(strings.ReplaceAll(consumer("noisy", names...), "$NS", e.ns))
		e.apply(tlsSecret("cert", e.ca.Issue("before")), ingress{name: "app", tlsSecret: "cert"}.yaml())
		e.useProxy()
		e.start(watchFlag, watchNoisy)

		// Reads that never end are the worst that a loop of rewrites can come to.
		var inFlight, timedOut atomic.Int64
		e.proxy.Intercept(sandbox.Hold(func(ctx context.Context) {
			inFlight.Add(1)
			<-ctx.Done()
			timedOut.Add(1)
		}).When(func(r *http.Request) bool { return strings.Contains(r.URL.RawQuery, "noisy-") }))
		rewrite("second")
		e.eventually(atLeast("the number of stuck reads", share, inFlight.Load))

		rotated := e.ca.Issue("rotated")
		e.apply(tlsSecret("cert", rotated))
		e.eventually(e.presents("app", rotated))
		require.EqualValues(t, share, inFlight.Load()-timedOut.Load(), "reads in flight for one namespace")
	})
}
